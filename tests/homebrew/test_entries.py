import json
from urllib.parse import unquote

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from rules.errors import Refused
from rules.fixtures import folders
from rules.releases import newest_release, ruleset_of
from sheets.campaigns import founding
from sheets.commands import writer
from sheets.homebrew import entries, packs, publishing, trials
from sheets.models import Example

CHARM = {
    "name": "Lucky charm",
    "fields.weight": "0.5",
    "modifiers.0.target": "td",
    "modifiers.0.operation": "add",
    "modifiers.0.amount": "dex.mod / 2",
}
NEW_GEAR = "homebrew/new/?kind=gear"


@pytest.fixture
def charm(pages, kessa, run):
    """Kessa wears a homebrew charm, which adds 2 to her TD."""
    pages.post(NEW_GEAR, CHARM)
    sheet = run(kessa, "add_item", entry="lucky-charm", state="worn")
    return sheet.character["items"][-1]["id"]


def upload(pages, content, **fields):
    content = content if isinstance(content, bytes) else json.dumps(content).encode()
    return pages.post("homebrew/import/", {"file": SimpleUploadedFile("pack.json", content), **fields})


def test_an_edit_reaches_the_sheet_that_holds_the_entry(pages, kessa, charm, values):
    assert values(kessa)["td"] == 23
    pages.post("homebrew/entries/gear.lucky-charm/", CHARM | {"name": "Luckier charm", "modifiers.0.amount": "5"})
    assert values(kessa)["td"] == 26


def test_what_is_in_use_survives_removal_and_can_be_dropped(pages, client_of, campaign, kessa, charm, run, values):
    pages.post("homebrew/remove/", {"ref": "gear.lucky-charm"})
    pages.post("house-rules/value.td/", {"formula": "td.base + 1"})
    campaign.refresh_from_db()
    assert "gear.lucky-charm" not in campaign.ruleset.entries
    assert values(kessa)["td"] == 24
    assert "Lucky charm" in client_of(kessa.owner).get(kessa.get_absolute_url()).text
    assert run(kessa, "remove_item", item=charm).values["td"] == 22


def test_what_other_homebrew_needs_cannot_be_removed(pages, rest):
    pages.post("homebrew/new/?kind=feature", {"name": "Gills"})
    pages.post("homebrew/new/?kind=race", {"name": "Merfolk", "grants.0.entry": "feature.gills"})
    page = pages.post("homebrew/remove/", {"ref": "feature.gills"})
    assert "Gills is needed by other homebrew" in page.text and "merfolk" in page.text
    assert rest("delete", "homebrew/feature.gills/").status_code == 409


@pytest.mark.parametrize("kind", ["gear", "talent", "race", "archetype", "status", "feature", "attachment"])
def test_each_sort_of_entry_is_previewed_on_a_character_who_lacks_it(pages, campaign, kessa, kind):
    fields = CHARM | {"modifiers.0.target": "hp.max", "modifiers.0.amount": "100", "do": "check", "name": ""}
    page = pages.post(f"homebrew/new/?kind={kind}", fields)
    (health,) = [each for each in page.context["differences"] if each.key == "hp.max"]
    assert health.before == "13" and 110 <= int(health.after) <= 125
    campaign.refresh_from_db()
    assert not campaign.ruleset.homebrew


@pytest.mark.parametrize(
    ("fields", "place", "cause"),
    [
        ({"name": " "}, "name", "Type a name."),
        ({"fields.weight": "heavy"}, "fields.weight", "is not a number"),
        ({"fields.weight": "-1"}, "fields.weight", "cannot be below 0"),
        ({"modifiers.0.target": "dex.base"}, "modifiers.0.target", "is typed in"),
        ({"modifiers.0.target": "Total Defense"}, "modifiers.0.target", "take one of the suggestions"),
        ({"modifiers.0.amount": "2 +* 3"}, "modifiers.0.amount", "At character 4"),
        ({"modifiers.0.amount": "td"}, "modifiers.0.amount", "in a circle: td → td"),
        ({"modifiers.0.when": "level"}, "modifiers.0.when", "true or false is needed"),
        (
            {"modifiers.7.target": "td", "modifiers.7.operation": "set", "modifiers.7.amount": "nope"},
            "modifiers.7.amount",
            "There is no value “nope”",
        ),
        ({"requires.3.formula": "level >", "requires.3.text": "a level"}, "requires.3.formula", "ends too early"),
        ({"grants.2.entry": "talent.nope"}, "grants.2.entry", "There is no entry"),
        ({"uses.max": "levle"}, "uses.max", "Did you mean “level”?"),
        ({"uses.max": "1", "uses.refill": "nap"}, "uses.refill", "There is no refill “nap”"),
        ({"modifiers.0.amount": "1 / (dex.mod - 4)"}, "modifiers.0.amount", "This fails when Kessa has it"),
    ],
)
def test_a_fault_is_shown_at_its_field_and_what_was_typed_stays(pages, kessa, fields, place, cause):
    page = pages.post(NEW_GEAR, CHARM | fields)
    assert (page.status_code, page.context["place"]) == (400, place)
    assert cause in page.context["problem"]
    assert 'name="modifiers.0.target"' in page.text and f'value="{(CHARM | fields)["fields.weight"]}"' in page.text


def test_a_new_entry_never_takes_the_place_of_another(pages, campaign):
    for name in ("Backpack", "<b>長剣</b>", "長剣"):
        assert "Saved: " in pages.post(NEW_GEAR, {"name": name}).text
    assert "<b>長剣" not in pages.get("homebrew/").text
    assert pages.post(NEW_GEAR, {"name": "backpack"}).status_code == 400
    campaign.refresh_from_db()
    assert list(packs.own_rows(campaign.ruleset)) == ["gear.backpack-2", "gear.bb", "gear.gear"]


@pytest.mark.parametrize("key", folders())
def test_every_entry_of_the_book_comes_through_the_form_unchanged(db, key):
    ruleset = ruleset_of(newest_release(key))
    for ref, source in ruleset.entries.items():
        start = entries.starting_point(ruleset, "", ref)
        copy = entries.from_form(ruleset, start, entries.as_form(start))
        assert _meaning(copy) == _meaning(source), ref


def _meaning(row):
    entry = row.definition.model_dump(exclude={"key", "name", "assumed", "assumed_fields", "hidden"})
    entry["fields"] = {key: str(value) for key, value in entry["fields"].items() if value is not None}
    entry["modifiers"] = [{k: str(v).lower() for k, v in m.items() if k != "assumed"} for m in entry["modifiers"]]
    grants = [{"entry": grant} if isinstance(grant, str) else grant for grant in entry["grants"]]
    entry["grants"] = [(grant["entry"], grant.get("level", 0), grant.get("first")) for grant in grants]
    return {key: str(value).lower() if key in ("automatic", "uses") else value for key, value in entry.items()}


@pytest.mark.parametrize("key", folders())
def test_a_copy_of_each_kind_can_be_tried_on_an_example(gm, key):
    campaign = founding.create(gm, "Trial", key)
    ruleset = campaign.ruleset
    hero = writer.create(Example.objects.filter(ruleset=key)[0].document, campaign.release_id, gm, campaign=campaign)
    for kind in entries.kinds_to_make(ruleset):
        for source in list(ruleset.by_kind.get(kind.key, {}).values())[:1]:
            start = entries.starting_point(ruleset, "", source.ref)
            row = entries.from_form(ruleset, start, entries.as_form(start))
            sheet = trials.sheet_with(hero, packs.with_rows(ruleset, {row.ref: row}), row.ref)
            things = [*sheet.entries(), *sheet.scope.things.values()]
            assert row.ref in [each.part.ref for thing in things for each in (thing, *getattr(thing, "mods", ()))]


def test_a_pack_carries_homebrew_and_house_rules_to_another_campaign(pages, client_of, campaign, stranger):
    pages.post(NEW_GEAR, CHARM)
    pages.post("house-rules/value.td/", {"formula": "td.base + 1"})
    other = founding.create(stranger, "Elsewhere", "source-code-lite")
    file = pages.get("homebrew/export/").json()
    for _ in range(2):
        answer = client_of(stranger).post(f"/api/v1/campaigns/{other.id}/homebrew/", file, "application/json")
        assert answer.json()["entries"] == file["entries"]
    for row in (campaign, other):
        row.refresh_from_db()
    assert other.release_id == campaign.release_id


def test_an_import_replaces_nothing_unless_asked(pages, kessa, charm, values):
    file = pages.get("homebrew/export/").json()
    file["entries"][0]["data"]["modifiers"][0]["add"] = 9
    assert "has its own version of Lucky charm" in upload(pages, file).text
    assert values(kessa)["td"] == 23
    upload(pages, file, replace="on")
    assert values(kessa)["td"] == 30


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"ruleset": "srd5"}, "This pack is for “srd5”"),
        ({"format": 2}, "only packs of format 1"),
        ({"entries": {}}, "entries: "),
        ({"entries": [{"kind": "gaer", "key": "x"}]}, "Did you mean “gear”?"),
        ({"entries": [{"kind": "gear", "key": "x", "name": name} for name in "AB"]}, "Two different entries"),
        ({"entries": [{"kind": "value", "key": "td", "data": {"formula": "td"}}]}, "in a circle"),
    ],
)
def test_a_bad_pack_is_refused_whole(gm, campaign, change, cause):
    with pytest.raises(Refused) as refusal:
        publishing.import_pack(gm, campaign.id, packs.export(campaign) | change)
    assert cause in str(refusal.value)
    campaign.refresh_from_db()
    assert not campaign.ruleset.homebrew


def test_a_file_that_is_no_pack_is_refused(pages):
    assert "not a JSON file" in upload(pages, b"\x89PNG").text
    assert "not a homebrew pack" in upload(pages, {"format": 1, "name": "Kessa"}).text


def test_an_entry_over_rest(rest, kessa):
    body = {"name": "Brave", "data": {"modifiers": [{"target": "td", "add": 3}]}}
    trial = rest("post", "homebrew/status.brave/preview/", body | {"character": kessa.id}).json()
    assert {"key": "td", "label": "Total Defense", "before": "21", "after": "24"} in trial["differences"]
    assert rest("get", "homebrew/status.brave/").status_code == 404
    assert rest("put", "homebrew/status.brave/", body).status_code == 200
    assert rest("get", "homebrew/status.brave/").json() == {"kind": "status", "key": "brave", **body}
    assert rest("put", "homebrew/Not a key/", body).status_code == 400
    assert rest("delete", "homebrew/status.brave/").status_code == 204


def test_players_read_and_only_gms_write(pages, client_of, campaign, fellow, stranger):
    pages.post(NEW_GEAR, CHARM)
    root = f"/campaigns/{campaign.id}/"
    for path in ("homebrew/", "house-rules/", "homebrew/export/"):
        assert [client_of(user).get(root + path).status_code for user in (fellow, stranger)] == [200, 404]
    for path in (NEW_GEAR, "homebrew/remove/", "homebrew/import/", "house-rules/value.td/", "update/"):
        assert [client_of(user).post(root + path).status_code for user in (fellow, stranger)] == [403, 404]


@pytest.mark.parametrize("ref", ["weapon.frying-pan", "gear.new"])
def test_a_malformed_template_without_copies_breaks_no_page(gm, campaign, pages, ref):
    kind, _, key = ref.partition(".")
    data = {"each": "skill", "having": "nothing", "assumed": "Odd", "option": True, "type": "x"}
    pack = packs.export(campaign) | {"entries": [{"kind": kind, "key": key, "name": "Odd", "data": data}]}
    publishing.import_pack(gm, campaign.id, pack)
    for path in ["house-rules/", "homebrew/", f"house-rules/{ref}/", f"homebrew/entries/{ref}/"]:
        assert pages.get(path).status_code in (200, 404)


def test_the_pack_of_a_campaign_with_the_longest_name_imports(pages, rest):
    pages.post("rename/", {"name": "桜" * 200})
    exported = pages.get("homebrew/export/")
    assert len(unquote(exported["Content-Disposition"]).encode()) < 255
    assert rest("post", "homebrew/", exported.json()).status_code == 200
