"""Keeping a character's portrait, and carrying it in the character file."""

from base64 import b64decode, b64encode

from rules.datatypes import Json
from rules.errors import Refused
from sheets.models import Character, Portrait
from sheets.portraits.pictures import Picture, read_picture
from sheets.transactions import writing


def image_of(character: Character) -> bytes | None:
    image = Portrait.objects.filter(character=character).values_list("image", flat=True).first()
    return None if image is None else bytes(image)


def keep(character: Character, picture: Picture) -> None:
    with writing():
        Portrait.objects.update_or_create(character=character, defaults=picture._asdict())


def copy_portrait(original: Character, twin: Character) -> None:
    for portrait in Portrait.objects.filter(character=original):
        keep(twin, Picture(bytes(portrait.image), portrait.thumbnail))


def remove(character: Character) -> None:
    with writing():
        Portrait.objects.filter(character=character).delete()


def file_fields(character: Character) -> Json:
    image = image_of(character)
    return {"portrait": b64encode(image).decode()} if image else {}


def picture_in(file: Json) -> Picture | None:
    if "portrait" not in file:
        return None
    try:
        content = b64decode(file["portrait"])
    except ValueError as error:
        raise Refused("A portrait must be a picture in base64.", "portrait") from error
    return read_picture(content, "portrait")
