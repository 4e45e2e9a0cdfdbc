"""Encounters over REST: the line-up, initiative, turns, and what time does."""

from uuid import uuid4

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from combat.models import Encounter
from sheets.models import Character

BLESSING = {"name": "Blessing", "modifiers": [{"target": "td", "add": 2}]}


class Table:
    def __init__(self, call, gm, campaign):
        self.call, self.gm = call, gm
        self.path = f"encounters/{call(gm, f'POST campaigns/{campaign.id}/encounters/', 201, name='Ambush')['id']}/"

    def do(self, command, who=None, status=200, by=None, **fields):
        fields |= {"combatant": str(who.id)} if who else {}
        return self.call(by or self.gm, f"POST {self.path}commands/", status, command=command, **fields)

    def seen_by(self, user, status=200):
        return self.call(user, f"GET {self.path}", status)

    def next(self, turns=1):
        return [self.do("next") for _ in range(turns)][-1]


@pytest.fixture
def table(call, gm, campaign, kessa):
    return Table(call, gm, campaign)


@pytest.fixture
def fight(table, kessa, raider):
    """In round 1, on Kessa's turn. The raider's comes next."""
    table.do("add", characters=[str(raider.id)])
    table.do("set_initiative", kessa, initiative=20)
    table.do("set_initiative", raider, initiative=10)
    table.next()
    return table


def names(tracker):
    return [each["name"] for each in tracker["combatants"]]


def now(tracker):
    return tracker["round"], next((each["name"] for each in tracker["combatants"] if each["current"]), None)


def test_copies_and_quick_npcs_last_as_long_as_the_encounter(table, raider):
    table.do("add", characters=[str(raider.id)])
    table.do("add_copies", character=str(raider.id), count=2)
    tracker = table.do("add_quick", name="Dog", numbers={"td.base": 12, "hp.max": 4})
    assert names(tracker) == ["Kessa", "Raider", "Raider 1", "Raider 2", "Dog"]
    assert tracker["combatants"][-1]["vitals"] == {"hp": "4", "hp_max": "4", "defense": "12"}
    assert table.do("end")["ended"]
    assert sorted(Character.objects.values_list("name", flat=True)) == ["Kessa", "Raider"]
    table.do("next", status=409)


@pytest.mark.parametrize(
    ("faces", "order"), [((12, 15), ["Enemy", "Kessa"]), ((12, 13, 5, 6, 9, 2), ["Kessa", "Enemy"])]
)
def test_initiative_of_page_eight_and_ties_roll_again(table, loaded_dice, faces, order):
    table.do("add_quick", name="Enemy", initiative=3)
    loaded_dice(*faces)
    assert names(table.do("roll_initiative")) == order


def test_turns_go_forward_and_back(fight):
    assert [now(fight.next()) for _ in range(2)] == [(1, "Raider"), (2, "Kessa")]
    assert [now(fight.do("back")) for _ in range(3)] == [(1, "Raider"), (1, "Kessa"), (0, None)]
    assert "no earlier turn" in fight.do("back", status=409)["error"]


def test_a_double_tap_or_a_repeated_request_moves_one_turn(fight, gm):
    request = {"step": 1, "request_id": str(uuid4())}
    assert fight.do("next", **request) == fight.do("next", **request)
    fight.do("next", status=409, step=1)
    assert now(fight.seen_by(gm)) == (1, "Raider")


def test_an_effect_changes_the_sheet_for_its_rounds_and_comes_back_with_the_turn(fight, kessa, value):
    fight.next()
    (expiry,) = fight.do("add_effect", kessa, rounds=2, **BLESSING)["expiring"]
    assert (expiry["round"], expiry["turn"], expiry["edge"]) == (3, "Raider", "start")
    fight.next(3)
    assert value(kessa, "td") == 23
    tracker = fight.next()
    assert (now(tracker), value(kessa, "td")) == ((3, "Raider"), 21)
    assert tracker["happened"] == [{"combatant": "Kessa", "text": "Blessing ends."}]
    assert (fight.do("back")["expiring"], value(kessa, "td")) == ([expiry], 23)


@pytest.mark.parametrize(
    ("awaited", "edge", "turns"),
    [("raider", "start", 1), ("raider", "end", 2), ("kessa", "start", 2), ("kessa", "end", 3)],
)
def test_an_effect_lasts_until_a_named_turn(fight, kessa, value, request, awaited, edge, turns):
    fight.do("add_effect", kessa, until=str(request.getfixturevalue(awaited).id), edge=edge, **BLESSING)
    for _ in range(turns):
        assert value(kessa, "td") == 23
        fight.next()
    assert value(kessa, "td") == 21


def test_an_effect_lasts_for_hours_of_game_time(fight, kessa, value):
    fight.do("add_effect", kessa, hours=2, **BLESSING)
    assert fight.do("pass_hours", hours=1.5)["combatants"][0]["effects"][0]["lasts"] == "30 minutes"
    fight.do("pass_hours", hours=0.5)
    assert value(kessa, "td") == 21
    fight.do("back")
    assert value(kessa, "td") == 23


def test_the_dying_lose_one_a_round_and_stepping_back_keeps_what_happened_since(fight, raider, value):
    fight.do("damage", raider, amount=12)
    assert [fight.next() and value(raider, "hp.current") for _ in range(3)] == [-3, -3, -4]
    fight.do("damage", raider, amount=2)
    fight.do("back")
    assert value(raider, "hp.current") == -5


def test_the_sheets_next_round_is_refused_while_the_tracker_keeps_time(call, fight, owner, kessa, value):
    def next_round(status):
        return call(owner, f"POST characters/{kessa.id}/commands/", status, command="act", action="next-round")

    fight.do("add_effect", kessa, rounds=1, **BLESSING)
    assert "Ambush" in next_round(409)["error"]
    assert value(kessa, "td") == 23
    fight.do("end")
    next_round(200)
    assert value(kessa, "td") == 21


def test_a_player_sees_no_hidden_combatant_and_an_enemys_health_as_a_word(fight, owner, gm, raider):
    fight.do("add_quick", name="Sniper", hidden=True)
    sniper = Character.objects.get(name="Sniper")
    fight.do("set_initiative", sniper, initiative=15)
    fight.do("damage", raider, amount=6)
    assert now(fight.next()) == (1, "Sniper")
    seen = fight.seen_by(owner)
    assert [(each["health"], bool(each["vitals"])) for each in seen["combatants"]] == [
        ("Unhurt", True),
        ("Badly hurt", False),
    ]
    assert "Sniper" not in str(seen) and str(sniper.id) not in str(seen)
    fight.do("hide", sniper, hidden=False)
    assert now(fight.seen_by(owner)) == (1, "Sniper")


def test_players_meet_an_encounter_when_it_starts_and_can_only_end_their_own_turn(
    call, fight, campaign, owner, fellow, stranger, raider
):
    fight.seen_by(stranger, 404)
    fight.do("next", status=403, by=fellow)
    fight.do("damage", raider, 403, owner, amount=1)
    call(owner, f"DELETE {fight.path}", 403)
    assert now(fight.do("next", by=owner)) == (1, "Raider")
    fight.do("next", status=403, by=owner)
    fight.do("back")
    fight.do("back")
    fight.seen_by(owner, 404)
    assert call(owner, f"GET campaigns/{campaign.id}/encounters/")["results"] == []


def test_the_turn_passes_over_those_who_left(fight, kessa, raider):
    fight.do("remove", kessa)
    assert [now(fight.next()) for _ in range(2)] == [(1, "Raider"), (2, "Raider")]
    assert names(fight.do("add", characters=[str(kessa.id)])) == ["Kessa", "Raider"]


def test_nobody_fights_in_two_encounters_at_once(call, fight, gm, campaign):
    second = Table(call, gm, campaign)
    assert "Kessa is still fighting" in second.do("next", status=409)["error"]
    call(gm, f"DELETE {fight.path}", 204)
    assert now(second.next()) == (1, "Kessa")


def test_a_turn_takes_as_many_queries_with_thirty_as_with_two(fight, kessa, raider):
    def queries_of_a_turn():
        with CaptureQueriesContext(connection) as queries:
            assert fight.next()["happened"]
        fight.do("back")
        return len(queries)

    fight.do("damage", raider, amount=12)
    with_two = queries_of_a_turn()
    fight.do("add_copies", character=str(kessa.id), count=28)
    for place, copy in enumerate(Character.objects.filter(name__startswith="Kessa ")):
        fight.do("set_initiative", copy, initiative=-place)
        fight.do("add_effect", copy, rounds=3, **BLESSING)
    assert queries_of_a_turn() == with_two


@pytest.mark.parametrize(
    ("command", "fields", "field"),
    [
        ("dance", {}, "command"),
        ("add", {"characters": [str(uuid4())]}, "characters"),
        ("add_quick", {"name": " "}, "name"),
        ("add_quick", {"name": "Dog", "count": 1000}, "count"),
        ("add_quick", {"name": "Dog", "numbers": {"hp.max": 0}}, "hp.max"),
        ("add_quick", {"name": "Dog", "damage": "1000000d6"}, "damage"),
        ("add_quick", {"name": "Dog", "damage": "teeth"}, "damage"),
        ("set_initiative", {"combatant": str(uuid4()), "initiative": 3}, "combatant"),
        ("pass_hours", {"hours": -1}, "hours"),
        ("pass_hours", {"hours": "soon"}, "hours"),
    ],
)
def test_a_bad_command_is_refused_and_changes_nothing(table, gm, command, fields, field):
    before = table.seen_by(gm)
    assert table.do(command, status=400, **fields)["field"] == field
    assert table.seen_by(gm) == before
    assert Encounter.objects.count() == Character.objects.count() == 1
