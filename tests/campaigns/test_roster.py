"""The roster, and commands for the whole party."""

from uuid import uuid4

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from sheets.commands import writer
from tests.campaigns.helpers import fresh, money, url, value, words
from tests.conftest import KESSA


def listed(page):
    return [line["name"] for _, lines in page.context["groups"] for line in lines]


@pytest.mark.parametrize("path", ["/campaigns/{}/", "/api/v1/campaigns/{}/roster/"])
def test_fifty_characters_take_as_many_queries_as_five(gm, owner, campaign, client_of, path):
    client, counts = client_of(gm), []
    for numbers in (range(5), range(5, 50)):
        for number in numbers:
            writer.create({**KESSA, "name": f"Recruit {number}"}, campaign.release_id, owner, campaign=campaign)
        client.get(path.format(campaign.id))
        with CaptureQueriesContext(connection) as queries:
            assert f"Recruit {number}" in client.get(path.format(campaign.id)).text
        counts.append(len(queries))
    assert counts[0] == counts[1]


def test_a_row_has_headline_values_conditions_and_warnings(fellow, campaign, kessa, run, client_of):
    run(kessa, "damage", amount=3)
    run(kessa, "set", key="skill.climb.ranks", value=40)
    sheet = run(kessa, "add_effect", entry="stunned")
    text = words(client_of(fellow).get(url("campaign", campaign)))
    assert "10 / 13" in text and "Stunned" in text and sheet.warnings[0].message in text
    (row,) = client_of(fellow).get(f"/api/v1/campaigns/{campaign.id}/roster/").json()["results"]
    assert row["values"]["td"] == sheet.values["td"]


@pytest.mark.parametrize(
    ("order", "first"),
    [("", "Brann"), ("-name", "Kessa"), ("hp.current", "Kessa"), ("-hp.current", "Brann"), ("?", "Brann")],
)
def test_sorting_is_by_number_and_not_by_text(gm, campaign, kessa, brann, run, client_of, order, first):
    run(kessa, "damage", amount=4)
    assert listed(client_of(gm).get(url("campaign", campaign), {"sort": order}))[0] == first


def test_of_a_shown_npc_players_get_the_name_but_no_numbers(gm, owner, campaign, npc, client_of):
    assert listed(client_of(owner).get(url("campaign", campaign))) == ["Kessa"]
    client_of(gm).post(url("standing", npc), {"do": "show"})
    rows = client_of(owner).get(f"/api/v1/campaigns/{campaign.id}/roster/").json()["results"]
    assert [(row["name"], bool(row["values"])) for row in rows] == [("Kessa", True), ("Vex", False)]


def test_several_npcs_are_numbered_and_made_once(gm, campaign, client_of):
    typed = {"name": "Guard", "start": "blank", "count": "3", "hidden": "on", "request_id": uuid4()}
    for _ in range(2):
        assert client_of(gm).post(url("new-npc", campaign), typed).status_code == 204
    assert listed(client_of(gm).get(url("campaign", campaign))) == ["Guard 1", "Guard 2", "Guard 3"]


@pytest.fixture
def for_both(gm, campaign, kessa, brann, client_of):
    def for_both(tool, **typed):
        return client_of(gm).post(url("party-command", campaign, tool), {"characters": [kessa.id, brann.id], **typed})

    return for_both


def test_damage_healing_and_rest_reach_all_who_are_ticked(for_both, kessa, brann, npc):
    for tool, typed, left in (("damage", {"amount": 5}, 8), ("heal", {"amount": 2}, 10), ("do-rest", {"hours": 8}, 13)):
        assert for_both(tool, **typed).status_code == 204
        assert [value(each, "hp.current") for each in (kessa, brann, npc)] == [left, left, 13]


def test_experience_and_money_are_given_once_however_often_the_request_comes(for_both, kessa, brann):
    for request_id in [uuid4()] * 2:
        for_both("money", by="25", key="money.metz", request_id=request_id)
    for_both("experience", by="300")
    assert [(money(each), each.document["inputs"]["xp"]) for each in (kessa, brann)] == [(25, 300)] * 2


def test_a_condition_comes_off_those_who_have_it(for_both, kessa, brann, run):
    for_both("condition", entry="stunned", rounds="2")
    assert [fresh(each).document["effects"][0]["entry"] for each in (kessa, brann)] == ["stunned"] * 2
    run(kessa, "remove_effect", entry="stunned")
    assert for_both("condition", entry="stunned", remove="on").status_code == 204
    assert not fresh(brann).document.get("effects")


def test_a_refusal_for_one_changes_nobody_and_names_them(for_both, gm, kessa, brann, run):
    run(brann, "adjust", gm, key="money.metz", by=5)
    run(kessa, "adjust", key="money.metz", by=10**9)
    answer = for_both("money", by="1", key="money.metz")
    assert answer.status_code == 400 and "Kessa: " in words(answer)
    assert money(brann) == 5


def test_one_undo_takes_it_back_for_everyone(for_both, gm, kessa, brann, run):
    for_both("damage", amount=5)
    run(kessa, "undo", gm)
    assert [value(each, "hp.current") for each in (kessa, brann)] == [13, 13]


def test_bad_input_is_shown_again_with_its_cause(for_both, gm, campaign, make, client_of):
    answer = for_both("damage", amount="lots")
    assert answer.status_code == 400 and 'value="lots"' in answer.text and answer.context["form"].errors["amount"]
    assert "Tick at least one" in words(for_both("damage", amount=1, characters=[]))
    assert "no longer in the campaign" in words(for_both("damage", amount=1, characters=[make("srd5").id]))
