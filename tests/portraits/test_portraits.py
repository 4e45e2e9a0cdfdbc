from base64 import b64encode
from contextlib import nullcontext, suppress
from io import BytesIO
from random import Random

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test.client import BOUNDARY, MULTIPART_CONTENT, encode_multipart
from PIL import ExifTags, Image

from rules.errors import Refused
from sheets.campaigns.npcs import make_npcs
from sheets.campaigns.standing import copy
from sheets.characters.sharing import link_of, set_shared
from sheets.models import Character, Portrait
from sheets.portraits.pictures import SIDE, read_picture
from sheets.portraits.store import image_of


def encoded(image, format_="PNG", **options):
    stream = BytesIO()
    image.save(stream, format_, **options)
    return stream.getvalue()


NOISE = Image.frombytes("RGB", (90, 120), Random(1).randbytes(90 * 120 * 3))
PNG = encoded(NOISE)


def url(character):
    return f"/api/v1/characters/{character.id}/portrait/"


@pytest.fixture
def put(client_of, owner):
    def put(character, content, user=owner):
        body = encode_multipart(BOUNDARY, {"file": SimpleUploadedFile("me.png", content)})
        return client_of(user).put(url(character), body, MULTIPART_CONTENT)

    return put


@pytest.mark.parametrize(
    ("format_", "mode"), [("JPEG", "RGB"), ("JPEG", "CMYK"), ("PNG", "P"), ("PNG", "LA"), ("WEBP", "RGB"), ("GIF", "P")]
)
def test_a_picture_becomes_a_square_png(format_, mode, kessa, put, owner, client_of):
    assert put(kessa, encoded(NOISE.convert(mode), format_)).status_code == 204
    image = Image.open(BytesIO(client_of(owner).get(url(kessa)).content))
    assert (image.format, image.size) == ("PNG", (SIDE, SIDE))


def test_a_photo_is_turned_upright_and_loses_its_metadata(kessa, put):
    photo = Image.new("RGB", (100, 100), "white")
    photo.paste("black", (0, 0, 50, 100))
    exif = Image.Exif()
    exif.update({ExifTags.Base.Orientation: 6, ExifTags.Base.Artist: "Home address"})
    put(kessa, encoded(photo, "JPEG", exif=exif) + b"Home address")
    image = Image.open(BytesIO(image_of(kessa)))
    assert image.getpixel((SIDE - 9, 9)) < (9, 9, 9) < image.getpixel((9, SIDE - 9))
    assert not image.info
    assert b"Home address" not in image_of(kessa)


def test_what_is_transparent_becomes_white(kessa, put):
    put(kessa, encoded(Image.new("RGBA", (9, 9))))
    assert Image.open(BytesIO(image_of(kessa))).getpixel((9, 9)) == (255, 255, 255)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        pytest.param(lambda: b"", "not a JPEG", id="empty"),
        pytest.param(lambda: b"<svg xmlns='http://www.w3.org/2000/svg'/>", "not a JPEG", id="svg"),
        pytest.param(lambda: encoded(NOISE, "TIFF"), "not a JPEG", id="tiff"),
        pytest.param(lambda: PNG[:5000], "damaged", id="cut short"),
        pytest.param(lambda: PNG + bytes(5_000_000), "at most 5 MB", id="bytes"),
        pytest.param(lambda: encoded(Image.new("1", (6000, 6000))), "25 million pixels", id="pixels"),
    ],
)
def test_a_bad_picture_is_refused_and_the_old_one_stays(content, cause, kessa, put):
    put(kessa, PNG)
    before, response = image_of(kessa), put(kessa, content())
    assert (response.status_code, response.json()["field"]) == (400, "file")
    assert cause in response.json()["error"]
    assert image_of(kessa) == before


def test_rights_are_the_sheets(kessa, put, owner, gm, fellow, stranger, client_of):
    users = (owner, gm, fellow, stranger)
    assert [put(kessa, PNG, user).status_code for user in users] == [204, 204, 404, 404]
    assert [client_of(user).get(url(kessa)).status_code for user in users] == [200, 200, 404, 404]
    Character.objects.update(open_to_party=True)
    assert client_of(fellow).get(url(kessa)).status_code == 200
    assert put(kessa, PNG, fellow).status_code == client_of(fellow).delete(url(kessa)).status_code == 403
    on_page = f"{kessa.get_absolute_url()}portrait/"
    assert [client_of(user).post(on_page, {"remove": "yes"}).status_code for user in (fellow, stranger)] == [403, 404]
    assert client_of(owner).delete(url(kessa)).status_code == 204
    assert client_of(owner).get(url(kessa)).status_code == 404


def test_the_sheet_and_its_share_link_show_it(kessa, put, owner, client_of):
    put(kessa, PNG)
    thumbnail = Portrait.objects.get().thumbnail
    assert thumbnail in client_of(owner).get(kessa.get_absolute_url()).text
    assert thumbnail in client_of(None).get(link_of(set_shared(owner, kessa.id, True))).text


def test_a_copy_of_the_character_has_it(kessa, put, owner):
    put(kessa, PNG)
    assert image_of(copy(owner, kessa.id)) == image_of(kessa) is not None


def test_it_travels_in_the_character_file(kessa, put, owner, client_of):
    put(kessa, PNG)
    client = client_of(owner)
    file = client.get(f"/api/v1/characters/{kessa.id}/export/").content
    twin = Character.objects.get(pk=client.post("/api/v1/characters/", file, "application/json").json()["id"])
    assert image_of(twin) == image_of(kessa)
    assert "portrait" not in twin.document
    assert client.get(f"/api/v1/characters/{twin.id}/export/").content == file


@pytest.mark.parametrize("portrait", ["ż", "abc", b64encode(b"text").decode(), 7])
def test_a_file_with_a_bad_portrait_imports_nothing(portrait, owner, client_of):
    file = {"format": 1, "ruleset": "srd5", "name": "Tam", "portrait": portrait}
    response = client_of(owner).post("/api/v1/characters/", file, "application/json")
    assert (response.status_code, response.json()["field"]) == (400, "portrait")
    assert not Character.objects.exists()


@pytest.mark.filterwarnings("ignore::UserWarning")
@pytest.mark.parametrize("format_", ["JPEG", "PNG", "WEBP"])
def test_damaged_metadata_is_dropped(format_):
    exif = Image.Exif()
    exif.update({ExifTags.Base.Orientation: 6, ExifTags.Base.Make: "Maker", ExifTags.Base.XResolution: 72.0})
    whole, random = exif.tobytes(), Random(1)
    for _ in range(25):
        damaged = bytearray(whole)
        damaged[random.randrange(6, len(whole))] = random.choice([0, 1, 2, 5, 7, 12, 40, 255])
        # Pillow reads a JPEG's metadata as it opens it, and may give up there.
        with suppress(Refused) if format_ == "JPEG" else nullcontext():
            assert read_picture(encoded(NOISE, format_, exif=bytes(damaged))).image


def test_an_npc_made_as_a_copy_has_it(kessa, put, gm, campaign):
    put(kessa, PNG)
    assert [image_of(npc) for npc in make_npcs(gm, campaign.id, copy_of=kessa.id, count=2)] == [image_of(kessa)] * 2
