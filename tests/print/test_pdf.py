import re
from io import BytesIO
from itertools import pairwise
from typing import get_args
from urllib.parse import unquote

import pytest
from PIL import Image

from benchmarks.characters import character as random_character
from rules.fixtures import folders
from rules.offline import examples, ruleset_named
from rules.schema.layout import Section
from sheets.commands import writer
from sheets.formatting import label_of, shown
from sheets.models import Character
from sheets.portraits import store
from sheets.portraits.pictures import read_picture
from sheets.print import blocks, documents
from sheets.print.blocks import printed as printed_value
from sheets.sections import shown_keys, shown_sections, table_rows
from tests.conftest import KESSA

NAME = "Żółć Ωμέγα Привет #1 *x* $y"
MISSING = "the server has no font"


def words(pages):
    return " ".join(page.words for page in pages)


def joining(campaign, owner, name, **standing):
    return writer.create({**KESSA, "name": name}, campaign.release_id, owner, campaign=campaign, **standing)


@pytest.mark.parametrize("ruleset", folders())
def test_an_example_has_its_values_and_items(ruleset, make, printed):
    document = examples(folders()[ruleset], ruleset_named(ruleset))[0]["document"]
    character = make(ruleset, **{key: value for key, value in document.items() if key != "ruleset"})
    sheet, text = character.sheet(), words(printed(character))
    assert f"{sheet.values['hp.current']} of {sheet.values['hp.max']}" in text
    for section in shown_sections(sheet):
        for key in shown_keys(sheet, section.keys) if section.style == "tiles" else ():
            assert f"{printed_value(sheet, key)} {label_of(sheet, key, short=True)}" in text
        for row in table_rows(sheet.ruleset, section) if section.style == "table" else ():
            cells = r"\D*".join(re.escape(shown(sheet, key)) for key in row.keys)
            assert re.search(rf"{re.escape(row.name)}( untrained)? ?{cells}", text), row.name
    assert [item["name"] for item in sheet.scope.things.values() if item["name"] not in text] == []
    assert MISSING not in text


@pytest.mark.parametrize("size", ["new", "typical"])
@pytest.mark.parametrize("ruleset", folders())
def test_any_character_prints(ruleset, size, make, printed):
    document = random_character(ruleset_named(ruleset), size, seed=7)
    character = make(document.pop("ruleset"), **document)
    assert printed(character)[0].words.startswith(document["name"])


@pytest.mark.parametrize(
    ("query", "size"), [({}, (595, 842)), ({"paper": "a4"}, (595, 842)), ({"paper": "letter"}, (612, 792))]
)
def test_paper(query, size, kessa, printed):
    assert {(round(page.mediabox.width), round(page.mediabox.height)) for page in printed(kessa, **query)} == {size}


def test_unknown_paper_is_refused(kessa, owner, client_of):
    response = client_of(owner).get(f"/api/v1/characters/{kessa.id}/pdf/?paper=a3")
    assert (response.status_code, response.json()["field"]) == (400, "paper")


def test_users_text_stays_text(make, printed):
    markup = '#panic("x") ] = @y <z> // w'
    character = make(
        "srd5",
        name=NAME,
        items=[{"id": "a", "name": f"Item {markup}", "notes": f"Note {markup}"}],
        effects=[{"name": f"Effect {markup}"}],
        overrides={"ac": {"value": 31, "reason": f"Reason {markup}"}},
        inputs={"notes": f"# Debts\n\n1. Owes **forty**\n\n`Code {markup}`\n\n{'> ' * 150}deep"},
    )
    text = words(printed(character))
    assert text.startswith(NAME)
    assert all(f"{place} {markup}" in text for place in ("Item", "Note", "Effect", "Reason", "Code"))
    assert "31*" in text
    assert re.search(r"Debts 1\. ?Owes forty", text)
    assert MISSING not in text


def test_a_letter_that_no_font_has_is_reported(make, printed):
    assert MISSING in printed(make("srd5", name="Tam \U000dfffd"))[0].words


def test_japanese_is_printed_or_reported(make, printed):
    text = printed(make("srd5", name="桜井"))[0].words
    assert text.startswith("桜井") or MISSING in text


def test_a_long_inventory_flows_onto_more_pages(make, printed):
    bags = [{"id": f"b{n}", "name": f"Bag {n}.", "set": {"container": True}} for n in range(19)]
    for outer, inner in pairwise(bags):
        inner["inside"] = outer["id"]
    items = [*bags, *({"id": f"i{n}", "name": f"Keepsake {n}.", "inside": f"b{n % 19}"} for n in range(400))]
    pages = printed(make("srd5", items=items))
    text = words(pages)
    assert all(text.count(item["name"]) == 1 for item in items)
    assert sum("Quantity" in page.words for page in pages) >= 6


def test_too_much_text_is_refused(make, owner, client_of):
    character = make("srd5", items=[{"id": f"i{n}", "name": "Tome", "notes": "word " * 19_000} for n in range(12)])
    response = client_of(owner).get(f"/api/v1/characters/{character.id}/pdf/")
    assert response.status_code == 400
    assert "too long to print" in response.json()["error"]


def test_no_printout_or_spreadsheet_has_a_secret(campaign, owner, gm, printed, client_of):
    secret = {"name": "Cursed", "notes": "Whispers", "modifiers": [{"target": "td", "add": -3}]}
    document = {**KESSA, "secrets": {"armor": secret}, "gm_notes": "Traitor"}
    character = writer.create(document, campaign.release_id, owner, campaign=campaign)
    for user in (owner, gm):
        text = words(printed(character, user))
        assert "18 TD" in text
        text += client_of(user).get(f"/api/v1/characters/{character.id}/inventory/csv/").content.decode()
        assert not re.search("Cursed|Whispers|Traitor", text + words(printed(campaign, gm)))


def test_the_portrait_is_printed(kessa, printed):
    stream = BytesIO()
    Image.new("RGB", (50, 50), (200, 10, 10)).save(stream, "PNG")
    store.keep(kessa, read_picture(stream.getvalue()))
    assert [each.image.convert("RGB").getpixel((9, 9)) for each in printed(kessa)[0].images] == [(200, 10, 10)]


@pytest.mark.parametrize("size", [0, 4, 8, 40])
def test_the_party_is_on_one_page(size, campaign, owner, gm, printed):
    for number in range(size):
        joining(campaign, owner, f"Hero{number}.")
    joining(campaign, owner, "Villain", role=Character.Role.NPC)
    joining(campaign, owner, "Veteran", retired=True)
    (page,) = printed(campaign, gm, paper="letter")
    assert all(f"Hero{number}." in page.words for number in range(size))
    assert len(re.findall(r"\b21\b", page.words)) >= size
    assert ("No character has joined" in page.words) == (size == 0)
    assert not re.search("Villain|Veteran", page.words)


@pytest.mark.parametrize(
    ("path", "statuses"),
    [
        ("characters/{kessa}/pdf/", [200, 200, 404, 404, 401]),
        ("characters/{kessa}/inventory/csv/", [200, 200, 404, 404, 401]),
        ("campaigns/{campaign}/pdf/", [403, 200, 403, 404, 401]),
        ("campaigns/{campaign}/roster/csv/", [200, 200, 200, 404, 401]),
    ],
)
def test_rights(path, statuses, kessa, campaign, owner, gm, fellow, stranger, client_of):
    url = "/api/v1/" + path.format(kessa=kessa.id, campaign=campaign.id)
    assert [client_of(user).get(url).status_code for user in (owner, gm, fellow, stranger, None)] == statuses


@pytest.mark.parametrize(
    ("name", "filename"),
    [
        (NAME, "żółć-ωμέγα-привет-1-x-y-inventory.csv"),
        ('../a"b\r\nSet-Cookie: c', "ab-set-cookie-c-inventory.csv"),
        ("???", "inventory.csv"),
        ("桜" * 200, "桜" * 50 + "-inventory.csv"),
    ],
)
def test_file_names(name, filename, make, owner, client_of):
    header = client_of(owner).get(f"/api/v1/characters/{make('srd5', name=name).id}/inventory/csv/")[
        "Content-Disposition"
    ]
    assert header.isascii()
    assert unquote(header) in (f'attachment; filename="{filename}"', f"attachment; filename*=utf-8''{filename}")


def test_the_pages_link_to_the_files(kessa, campaign, gm, client_of):
    client = client_of(gm)
    pages = client.get(f"{kessa.get_absolute_url()}menu/").text + client.get(campaign.get_absolute_url()).text
    links = re.findall(r'href="(/api/v1/[^"]+)"', pages)
    assert [client.get(link)["Content-Type"] for link in links] == [
        *["application/pdf"] * 2,
        "text/csv; charset=utf-8",
    ] * 2


def test_every_tab_and_every_style_but_the_buttons_has_a_place_on_paper():
    def allowed(field):
        return set(get_args(Section.model_fields[field].annotation))

    assert allowed("style") - blocks._BUILDERS.keys() == {"actions", "kits"}
    assert allowed("tab") == set(documents._TABS)
