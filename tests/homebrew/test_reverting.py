from rules.packs import Row
from tests.homebrew.test_updates import TOUGHER, publish


def lines(rest):
    """The campaign's own lines, oldest first."""
    return [line for line in reversed(rest("get", "history/").json()["results"]) if line["event"]]


def revert(rest, line):
    return rest("post", f"history/{line['event']}/revert/")


def test_a_house_rule_is_taken_back_and_a_later_one_stays(pages, rest, kessa, values):
    pages.post("house-rules/value.td/", {"formula": "30"})
    pages.post("house-rules/value.initiative/", {"formula": "12"})
    first = lines(rest)[0]
    assert f"history/{first['event']}/revert/" in pages.get("history/").text
    assert pages.post(f"history/{first['event']}/revert/", {}).status_code == 204
    assert (values(kessa)["td"], values(kessa)["initiative"]) == (21, 12)
    first, _, taking_back = lines(rest)
    assert (first["undone"], first["can_revert"]) == (True, False)
    assert revert(rest, first).status_code == 409
    assert revert(rest, taking_back).status_code == 204
    assert values(kessa)["td"] == 30


def test_a_later_change_of_the_same_rule_is_named(pages, rest, kessa, values):
    for formula in ("30", "40"):
        pages.post("house-rules/value.td/", {"formula": formula})
    first, second = lines(rest)
    assert "“House rule: Total Defense”, by gm" in revert(rest, first).json()["error"]
    for line, td in ((second, 30), (first, 21)):
        assert revert(rest, line).status_code == 204
        assert values(kessa)["td"] == td


def test_homebrew_that_a_later_rule_reads_stays(pages, rest, kessa, values):
    rest("put", "homebrew/value.luck/", {"name": "Luck", "data": {"formula": 3}})
    pages.post("house-rules/value.td/", {"formula": "luck"})
    answer = revert(rest, lines(rest)[0])
    assert answer.status_code == 409 and "value td" in answer.json()["error"]
    assert values(kessa)["td"] == 3


def test_an_item_in_use_stays_on_its_sheet(rest, campaign, kessa, run, values):
    rest("put", "homebrew/gear.idol/", {"name": "Idol", "data": {"modifiers": [{"target": "td", "add": 2}]}})
    run(kessa, "add_item", entry="idol", state="held")
    assert revert(rest, lines(rest)[0]).status_code == 204
    campaign.refresh_from_db()
    assert (values(kessa)["td"], "gear.idol" in campaign.ruleset.entries) == (23, False)


def test_an_update_is_taken_back_under_later_house_rules_and_is_offered_again(pages, rest, kessa, values):
    release = publish(TOUGHER, Row("gear", "idol", "Idol", {}))
    rest("post", "update/", {"release": release})
    pages.post("house-rules/value.initiative/", {"formula": "12"})
    assert revert(rest, lines(rest)[0]).status_code == 204
    assert (values(kessa)["td"], values(kessa)["initiative"]) == (21, 12)
    assert rest("get", "update/").json()["release"] == release


def test_players_are_offered_no_revert_of_the_rules(pages, campaign, client_of, owner):
    pages.post("house-rules/value.td/", {"formula": "30"})
    page = client_of(owner).get(f"/campaigns/{campaign.id}/history/").text
    assert "House rule: Total Defense" in page and "/revert/" not in page
