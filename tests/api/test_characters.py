from uuid import uuid4

import pytest

from sheets.models import Character
from tests.conftest import KESSA


def command(client, character, name, **fields):
    body = {"command": name, "request_id": str(uuid4()), "revision": 1, **fields}
    return client.post(f"characters/{character.id}/commands/", body)


def test_a_file_makes_a_character_with_a_page(api, owner, client_of):
    made = api(owner).post("characters/", KESSA)
    assert (made.status_code, made.json()["revision"]) == (201, 1)
    sheet = api(owner).get(f"characters/{made.json()['id']}/sheet/").json()
    assert (sheet["ruleset"], sheet["values"]["td"], sheet["revision"]) == ("source-code-lite", 21, 1)
    assert "explain" not in sheet
    assert b"Kessa" in client_of(owner).get(made.json()["url"]).content


def test_explain_gives_the_terms_of_every_value(api, owner, kessa):
    sheet = api(owner).get(f"characters/{kessa.id}/sheet/", explain=1).json()
    assert sheet["explain"].keys() == sheet["values"].keys()
    assert sum(term["value"] for term in sheet["explain"]["td"] if term["applied"]) == 21


def test_the_etag_covers_the_revision_the_viewer_and_explain(api, owner, gm, kessa, run):
    path, client = f"characters/{kessa.id}/sheet/", api(owner)
    seen = {"If-None-Match": client.get(path)["ETag"]}
    assert client.get(path, seen).status_code == 304
    assert client.get(path, seen, explain=1).status_code == 200
    assert api(gm).get(path, seen).status_code == 200
    run(kessa, "damage", amount=1)
    assert client.get(path, seen).status_code == 200


def test_the_etag_of_a_compressed_sheet_works_too(api, owner, kessa):
    path, gzip = f"characters/{kessa.id}/sheet/", {"Accept-Encoding": "gzip"}
    etag = api(owner).get(path, gzip)["ETag"]
    assert api(owner).get(path, gzip | {"If-None-Match": etag}).status_code == 304


@pytest.mark.parametrize("viewer", ["owner", "gm"])
@pytest.mark.parametrize("explain", [0, 1])
def test_a_sheet_takes_at_most_three_queries(api, kessa, viewer, explain, request, django_assert_max_num_queries):
    client = api(request.getfixturevalue(viewer))
    with django_assert_max_num_queries(3):
        assert client.get(f"characters/{kessa.id}/sheet/", explain=explain).status_code == 200


def test_set_merges_unless_the_same_input_changed(api, owner, gm, kessa):
    assert command(api(gm), kessa, "set", key="str.base", value=20).json()["revision"] == 2
    assert command(api(owner), kessa, "set", key="int.base", value=15).status_code == 200
    stale = command(api(owner), kessa, "set", key="str.base", value=12)
    assert (stale.status_code, stale.json()["field"]) == (409, "revision")
    assert command(api(owner), kessa, "set", key="str.base", value=12, revision=2).status_code == 200


def test_relative_commands_never_conflict_and_undo_takes_them_back(api, owner, kessa):
    client = api(owner)
    steps = [("damage", {"amount": 5}), ("heal", {"amount": 2}), ("undo", {}), ("undo", {})]
    answers = [command(client, kessa, name, **fields).json() for name, fields in steps]
    assert [answer["values"]["hp.current"] for answer in answers] == [8, 10, 8, 13]
    for _ in range(2):
        command(client, kessa, "adjust", key="money.metz", by=25)
    assert client.get(f"characters/{kessa.id}/export/").json()["inputs"]["money.metz"] == 50


def test_a_repeated_request_changes_nothing(api, owner, kessa):
    request_id = str(uuid4())
    first, second = (command(api(owner), kessa, "damage", amount=3, request_id=request_id) for _ in range(2))
    assert second.status_code == 200
    assert second.json() == first.json()


@pytest.mark.parametrize(
    ("name", "fields", "field"),
    [
        ("dance", {}, "command"),
        ("damage", {}, "amount"),
        ("damage", {"amount": -1}, "amount"),
        ("damage", {"amount": 1, "request_id": "soon"}, "request_id"),
        ("damage", {"amount": 1, "colour": "red"}, "colour"),
        ("set", {"key": "strength", "value": 1}, "key"),
        ("set", {"key": "str.base", "value": "much"}, "value"),
        ("adjust", {"key": "money.metz", "by": None}, "by"),
    ],
)
def test_a_bad_command_names_its_field(api, owner, kessa, name, fields, field):
    answer = command(api(owner), kessa, name, **fields)
    assert (answer.status_code, answer.json()["field"]) == (400, field)
    assert Character.objects.get(pk=kessa.id).revision == 1


@pytest.mark.parametrize("part", ["", "sheet/", "export/", "items/", "history/", "history/1/", "ruleset/", "entries/"])
def test_only_the_owner_and_the_gm_read_a_closed_sheet(api, owner, gm, fellow, stranger, kessa, part):
    statuses = [api(user).get(f"characters/{kessa.id}/{part}").status_code for user in (owner, gm, fellow, stranger)]
    assert statuses == [200, 200, 404, 404]


def test_an_opened_sheet_can_be_read_but_not_changed_by_a_fellow(api, owner, fellow, kessa):
    assert api(owner).patch(f"characters/{kessa.id}/", {"open_to_party": True}).json()["open_to_party"]
    assert api(fellow).get(f"characters/{kessa.id}/sheet/").status_code == 200
    assert command(api(fellow), kessa, "damage", amount=1).status_code == 403
    assert api(fellow).patch(f"characters/{kessa.id}/", {"retired": True}).status_code == 403


def test_a_change_of_standing_is_whole_or_nothing(api, gm, kessa):
    assert api(gm).patch(f"characters/{kessa.id}/", {"retired": True, "shared": True}).status_code == 403
    assert not api(gm).get(f"characters/{kessa.id}/").json()["retired"]


def test_only_the_owner_deletes_and_restores(api, owner, gm, kessa):
    path = f"characters/{kessa.id}/"
    assert [api(user).delete(path).status_code for user in (gm, owner, owner)] == [403, 204, 404]
    assert [api(user).get("characters/deleted/").json()["count"] for user in (gm, owner)] == [0, 1]
    assert [api(user).post(path + "restore/").status_code for user in (gm, owner)] == [404, 204]
    assert api(owner).get(path).json()["name"] == "Kessa"


def test_copy_leave_and_hand_over(api, owner, gm, fellow, kessa):
    path = f"characters/{kessa.id}/"
    copy = api(owner).post(path + "copy/").json()
    assert (copy["name"], copy["campaign"]) == ("Kessa (copy)", None)
    assert api(owner).post(path + "hand-over/", {"user": fellow.pk}).status_code == 204
    assert api(owner).get(path).status_code == 404
    assert api(gm).post(path + "leave/").status_code == 204
    after = api(fellow).get(path).json()
    assert (after["owner"], after["campaign"]) == (fellow.pk, None)


def test_the_list_is_paged_and_filtered(api, owner, gm, kessa, make):
    for name in ("Ana", "Bo", "Cy"):
        make("srd5", name=name)
    client = api(owner)

    def names(**query):
        return [row["name"] for row in client.get("characters/", **query).json()["results"]]

    first = client.get("characters/", ruleset="srd5", limit=2).json()
    second = client.client.get(first["next"]).json()
    assert (first["count"], first["previous"], second["next"]) == (3, None, None)
    assert [row["name"] for row in first["results"] + second["results"]] == ["Ana", "Bo", "Cy"]
    assert client.client.get(second["previous"]).json() == first
    assert names(search="ESS") == names(campaign=kessa.campaign_id) == ["Kessa"]
    assert names(retired="true") == names(offset=9) == api(gm).get("characters/").json()["results"] == []


def test_items_are_listed_with_their_values(api, owner, kessa, run):
    run(kessa, "add_item", name="Jade idol", quantity=2, inside="pack", set={"weight": 1.5})

    def items(**query):
        return api(owner).get(f"characters/{kessa.id}/items/", **query).json()["results"]

    (rifle,), (idol,) = items(state="held"), items(inside="pack")
    assert (rifle["entry"], rifle["values"]["damage"]) == ("assault-carbine", "1d8")
    assert (idol["name"], idol["entry"], idol["load"]) == ("Jade idol", None, 3)
    assert items(search="jade") == [idol]
    assert items(kind=rifle["kind"]) == [rifle]


def test_history_and_past_sheets_keep_the_gms_secrets(api, owner, gm, kessa, run):
    run(kessa, "damage", amount=3)
    run(kessa, "set_secret", gm, item="rifle", name="Cursed carbine", modifiers=[{"target": "td", "add": -2}])
    path = f"characters/{kessa.id}/"
    history = api(owner).get(path + "history/").json()["results"]
    assert [(line["who"], line["revision"]) for line in history] == [("owner", 2), ("owner", 1)]
    assert api(gm).get(path + "history/", who="gm").json()["count"] == 1
    assert api(gm).get(path + "history/", search="DAMAGE").json()["count"] == 1
    assert api(owner).get(path + "history/1/").json()["values"]["hp.current"] == 13
    assert api(owner).get(path + "history/9/").status_code == 404
    for part in ("sheet/", "history/3/", "export/"):
        assert b"Cursed" in api(gm).get(path + part, explain=1).content
        assert b"Cursed" not in api(owner).get(path + part, explain=1).content
    assert b"Cursed" not in api(owner).get(path + "items/").content


def test_a_command_is_previewed_without_being_run(api, owner, kessa):
    def preview(**command):
        return api(owner, read_only=True).post(f"characters/{kessa.id}/preview/", command)

    answer = preview(command="set_item", item="armor", key="state", value="carried").json()
    assert ("TD", "21") in [(change["label"], change["before"]) for change in answer["changes"]]
    assert preview(command="damage", amount=1).json()["field"] == "command"
    assert preview(command="set_item", item=[]).status_code == 400
    assert api(owner).get(f"characters/{kessa.id}/").json()["revision"] == 1
