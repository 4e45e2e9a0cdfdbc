import pytest

from rules.engine.explain import Explainer
from rules.errors import Refused
from rules.fixtures import folders
from rules.releases import newest_release, ruleset_of
from rules.schema.numbers import Column
from sheets.accounts import deleted
from sheets.campaigns import founding, standing
from sheets.commands import writer
from sheets.history.lines import of_campaign, page_of
from sheets.homebrew import house_rules, packs, tables
from sheets.typed import decimal_mark
from tests.conftest import KESSA

GENEROUS = "Score\tModifier\r\n0–9\t−1\r\n10-17\t0\r\n18+\t+7\r\n"
NUMBERS = [Column(key="score", name="Score"), Column(key="modifier", name="Modifier")]


def test_a_pasted_table_changes_every_sheet_and_the_mark_goes(pages, kessa, values):
    assert Explainer(kessa.sheet()).assumption("dex.mod")
    page = pages.post("house-rules/table.modifier/", {"rows": GENEROUS})
    assert "Your house rules (1)" in page.text
    assert (values(kessa)["dex.mod"], values(kessa)["int.mod"]) == (7, 0)
    assert not Explainer(kessa.sheet()).assumption("dex.mod")


def test_going_back_to_the_book_restores_its_very_release(pages, campaign, kessa, values):
    book = campaign.release_id
    pages.post("house-rules/table.modifier/", {"rows": GENEROUS})
    assert "Back to the book: Ability modifiers" in pages.post("homebrew/remove/", {"ref": "table.modifier"}).text
    assert (values(kessa)["dex.mod"], kessa.release_id) == (4, book)


def test_a_change_of_rules_is_one_line_of_the_history_and_moves_the_stash(pages, campaign, kessa, gm):
    stash = founding.stash_of(gm, campaign.id)
    pages.post("house-rules/value.td/", {"formula": "td.base + 1"})
    lines = page_of(of_campaign(campaign.members.get(user=gm))).lines
    assert [line.summary for line in lines].count("House rule: Total Defense") == 1
    for row in (campaign, stash):
        row.refresh_from_db()
    assert stash.release_id == campaign.release_id != newest_release("source-code-lite")


def test_a_template_is_replaced_for_all_its_copies_or_for_one(pages, kessa, values):
    pages.post("house-rules/value.{key}.mod/", {"formula": "{key}.score - 10"})
    pages.post("house-rules/value.int.mod/", {"formula": "1"})
    assert [values(kessa)[f"{key}.mod"] for key in ("str", "dex", "int")] == [8, 8, 1]


@pytest.mark.parametrize(
    ("ref", "formula", "cause"),
    [
        ("value.td", "td.base + dex.mdo", "At character 11: There is no value “dex.mdo”. Did you mean “dex.mod”?"),
        ("value.td", "td.base +", "At character 10: The formula ends too early."),
        ("value.td", "1d6", "At character 1: This gives dice, but a number is needed."),
        ("value.td", "", "Type a number or a formula."),
        ("value.dex.mod", "initiative", "These depend on each other in a circle"),
        ("value.td", "1" + " + 1" * 600, "at most 2,000 characters"),
        ("value.{key}.mod", "{key}.scor", "At character 1: There is no value “str.scor”"),
    ],
    ids=lambda value: value[:20],
)
def test_a_bad_formula_is_refused_beside_its_field(pages, campaign, kessa, ref, formula, cause):
    for fields in ({"do": "check"}, {}):
        page = pages.post(f"house-rules/{ref}/", {"formula": formula, **fields})
        assert page.context["place"] == "formula"
        assert cause in page.context["problem"]
    assert page.status_code == 400
    assert f"\n{formula}</textarea>" in page.text
    campaign.refresh_from_db()
    assert not campaign.ruleset.homebrew


def test_a_rule_that_fails_for_one_character_names_it_and_changes_nothing(pages, campaign, kessa, values):
    page = pages.post("house-rules/value.td/", {"formula": "1 / (dex.score - 18)"})
    assert page.status_code == 400
    assert "Kessa" in page.context["problem"] and "divides by zero" in page.context["problem"]
    campaign.refresh_from_db()
    assert (values(kessa)["td"], campaign.release_id) == (21, kessa.release_id)


def test_a_costly_formula_is_refused(pages, kessa, run):
    loops = "1"
    for number in range(14):
        loops = f"sum({loops} for i{number} in items)"
    page = pages.post("house-rules/value.td/", {"formula": loops})
    assert page.status_code == 400
    assert "Kessa" in page.context["problem"]


def test_the_preview_saves_nothing(pages, kessa, values):
    page = pages.post("house-rules/value.td/", {"formula": "td.base + 2", "do": "check", "character": kessa.id})
    assert ("td", "Total Defense", "21", "23") in page.context["differences"]
    assert values(kessa)["td"] == 21


def test_one_gm_does_not_save_over_another_unawares(pages, kessa, values):
    seen = pages.get("house-rules/value.td/").context["seen"]
    pages.post("house-rules/value.td/", {"formula": "30", "seen": seen})
    assert pages.post("house-rules/value.td/", {"formula": "30", "seen": seen}).status_code == 200
    late = pages.post("house-rules/value.td/", {"formula": "40", "seen": seen})
    assert (late.status_code, values(kessa)["td"]) == (409, 30)
    pages.post("house-rules/value.td/", {"formula": "40", "seen": late.context["seen"]})
    assert values(kessa)["td"] == 40


def test_options_over_rest_keep_their_limits(rest, kessa, values):
    option = next(
        rule
        for rule in rest("get", "house-rules/?group=option").json()["results"]
        if rule["settings"][0]["value"] == 42
    )
    path = f"house-rules/{option['ref']}/"
    assert rest("put", path, {"settings": {"default": -1}}).status_code == 400
    assert rest("put", path, {"settings": {"defualt": 1}}).status_code == 400
    assert rest("put", path, {"settings": {"default": 50}}).json()["group"] == "replaced"
    assert values(kessa)[option["ref"].removeprefix("input.")] == 50
    assert [rest("delete", path).status_code for _ in range(2)] == [204, 404]


@pytest.mark.parametrize("key", folders())
def test_every_assumption_is_listed_and_can_be_made_the_tables_own(db, key):
    ruleset = ruleset_of(newest_release(key))
    rules = house_rules.rules_of(ruleset)
    assert {f"table.{table}" for table in ruleset.tables} <= {rule.row.ref for rule in rules}
    rows = {}
    for rule in rules:
        typed = {setting.name: setting.text for setting in rule.settings}
        rows[rule.row.ref] = row = house_rules.replacement(ruleset, rule.row.ref, typed)
        assert rule.reasons or row.data == {"extends": True}, "Saving what is shown changes nothing"
    confirmed = packs.with_rows(ruleset, {rule.row.ref: rows[rule.row.ref] for rule in rules if rule.reasons})
    assert [row.ref for row in confirmed.rows.values() if '"assumed":"' in _marks(row)] == []


def _marks(row):
    written = row.definition.model_dump_json(exclude_defaults=True, exclude={"changes"})
    return written.replace('"assumed_fields":{"', '"assumed":"')


@pytest.mark.parametrize("key", folders())
def test_each_kind_of_rule_has_a_page(client_of, gm, key):
    campaign, client = founding.create(gm, "Trial", key), client_of(gm)
    groups = client.get(f"/campaigns/{campaign.id}/house-rules/", {"search": "e"}).context["groups"]
    for rule in {rule.row.kind: rule for _, _, rules in groups for rule in rules if rule.reasons}.values():
        assert "the mark goes" in client.get(f"/campaigns/{campaign.id}/house-rules/{rule.row.ref}/").text


@pytest.mark.parametrize(
    "text",
    [
        "0\t-5\n10\t1.5",
        "\ufeffScore\tMod\r\n0\t−5\t\r\n\r\n10\t+1.5\r\n",
        "0, -5\n10, 1.5",
        "Our table\nModifier\tNote\tScore\n-5\tlow\t0\n1.5\t\t10",
        '"0";"-5"\n"10";"1.5"',
        "0-9   -5\n10+   1.5",
    ],
)
def test_a_table_is_read_as_spreadsheets_and_people_write_it(text):
    assert tables.read_table(text, NUMBERS, "rows") == [[0, -5], [10, 1.5]]


def test_a_table_is_read_with_the_users_decimal_mark():
    token = decimal_mark.set(",")
    try:
        assert tables.read_table("1.000\t1,5", NUMBERS, "rows") == [[1000, 1.5]]
        assert tables.as_text([[1000, 1.5]]) == "1000\t1,5\n"
    finally:
        decimal_mark.reset(token)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("0\t1\n\n2\tx", "Line 3: Modifier: “x” is not a number"),
        ("0\tx\n2\t1", "Line 1: Modifier: “x” is not a number"),
        ("0\t1\t2", "Line 1: It has 3 cell(s), and needs 2: Score, Modifier."),
        ("0\t1\n0\t2", "Line 2: An earlier line also starts with “0”."),
        ("Score\tModifier", "A table needs at least one row."),
    ],
)
def test_a_bad_table_names_the_line(text, cause):
    with pytest.raises(Refused) as refusal:
        tables.read_table(text, NUMBERS, "rows")
    assert cause in refusal.value.message


def test_a_restored_npc_takes_the_rules_that_came_while_it_was_gone(pages, campaign, gm, values):
    npc = writer.create(KESSA, campaign.release_id, gm, owner=None, campaign=campaign, role="npc")
    standing.delete(gm, npc.id)
    pages.post("house-rules/value.td/", {"formula": "30"})
    deleted.restore_character(gm, npc.id)
    assert values(npc)["td"] == 30


def test_an_npc_that_no_longer_fits_the_rules_stays_deleted_and_says_why(pages, campaign, gm):
    file = {**KESSA, "inputs": {"damage": 3}}
    npc = writer.create(file, campaign.release_id, gm, owner=None, campaign=campaign, role="npc")
    standing.delete(gm, npc.id)
    pages.post("house-rules/value.td/", {"formula": "floor(30 / (3 - damage))"})
    answer = pages.client.post(f"/characters/{npc.id}/restore/", follow=True)
    assert "does not fit" in answer.text and "divides by zero" in answer.text
    assert deleted.characters(gm).get() == npc
