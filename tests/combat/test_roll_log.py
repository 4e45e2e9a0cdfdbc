"""Rolls over REST, and who gets what of the log."""

from uuid import uuid4

import pytest

from combat.models import LoggedRoll


@pytest.fixture
def log(call, campaign):
    return lambda user: call(user, f"GET campaigns/{campaign.id}/rolls/")["results"]


def test_a_value_rolls_with_its_bonus_into_the_shared_log(call, log, owner, fellow, kessa, loaded_dice):
    loaded_dice(4, 15, 3)
    roll = call(
        owner, f"POST characters/{kessa.id}/rolls/", 201, key="item.rifle.attack", edge="advantage", bonus="1d4"
    )
    assert (roll["expression"], roll["total"], roll["typed"]) == ("2d20kh1+7+1d4", 25, False)
    assert [die["kept"] for die in roll["dice"]] == [False, True, True]
    assert log(fellow) == [roll]


def test_real_dice_are_asked_for_one_by_one_and_marked(call, log, owner, campaign):
    path = f"POST campaigns/{campaign.id}/rolls/"
    assert "Die 2 is still needed: a d6" in call(owner, path, 400, dice="2d6+3", faces="4")["error"]
    assert not log(owner)
    roll = call(owner, path, 201, dice="2d6+3", faces=[4, 6], label="Luck")
    assert (roll["label"], roll["total"], roll["typed"]) == ("Luck", 13, True)


def test_a_private_roll_is_for_the_gm_and_whoever_rolled(call, log, owner, gm, fellow, campaign):
    call(owner, f"POST campaigns/{campaign.id}/rolls/", 201, dice="d20", private=True)
    call(gm, f"POST campaigns/{campaign.id}/rolls/", 201, dice="d20", private=True)
    assert [len(log(user)) for user in (gm, owner, fellow)] == [2, 1, 0]


def test_players_get_only_the_total_of_an_npc_and_nothing_of_a_hidden_one(call, log, owner, gm, npc):
    for character in (npc(), npc("Sniper", hidden=True)):
        call(gm, f"POST characters/{character.id}/rolls/", 201, key="save.dodge", faces="20")
    assert [(each["character"], each["total"], each["expression"], each["dice"]) for each in log(owner)] == [
        ("Raider", 22, "", [])
    ]
    assert [each["expression"] for each in log(gm)] == ["1d20+2"] * 2


def test_a_repeated_request_gives_the_same_roll(call, log, owner, campaign):
    body = {"dice": "100d100", "request_id": str(uuid4())}
    first, second = (call(owner, f"POST campaigns/{campaign.id}/rolls/", 201, **body) for _ in range(2))
    assert [first] == [second] == log(owner)


def test_a_character_outside_a_campaign_rolls_for_its_owner_alone(call, client_of, owner, fellow, make):
    tam = make("srd5")
    call(owner, f"POST characters/{tam.id}/rolls/", 201, dice="d6", label="Omen")
    assert ["Omen" in client_of(user).get("/rolls/").text for user in (owner, fellow)] == [True, False]


def test_a_group_roll_is_the_gms_and_comes_highest_first(call, log, gm, owner, campaign, kessa, raider, loaded_dice):
    path, body = f"POST campaigns/{campaign.id}/group-rolls/", {"key": "save.dodge", "private": True}
    body["characters"] = [str(kessa.id), str(raider.id)]
    call(owner, path, 403, **body)
    loaded_dice(2, 19)
    assert [each["character"] for each in call(gm, path, 201, **body)["results"]] == ["Raider", "Kessa"]
    assert (len(log(gm)), log(owner)) == (2, [])
    assert call(gm, path, 400, key="save.dodge", characters=[str(uuid4())])["field"] == "characters"


def test_who_may_roll(call, fellow, stranger, campaign, kessa):
    call(fellow, f"POST characters/{kessa.id}/rolls/", 404, key="save.dodge")
    call(stranger, f"POST campaigns/{campaign.id}/rolls/", 404, dice="d6")
    call(stranger, f"GET campaigns/{campaign.id}/rolls/", 404)
    assert not LoggedRoll.objects.exists()


@pytest.mark.parametrize(
    ("body", "field", "says"),
    [
        ({"dice": "1000000d6"}, "dice", "At most 1,000 dice"),
        ({}, "dice", "Something is missing"),
        ({"dice": "d6", "key": "save.dodge"}, "dice", "not both"),
        ({"dice": "d6", "edge": "advantage"}, "dice", "2d20kh+3"),
        ({"key": "save.doge"}, "key", "save.dodge"),
        ({"key": "hp.max"}, "key", "not something to roll"),
        ({"key": "save.dodge", "bonus": "lots"}, "bonus", "does not belong"),
        ({"dice": "d6", "faces": "7"}, "faces", "cannot show 7"),
        ({"dice": "d6", "label": "a\0b"}, "label", ""),
    ],
)
def test_a_bad_roll_is_refused_and_not_logged(call, owner, kessa, body, field, says):
    refusal = call(owner, f"POST characters/{kessa.id}/rolls/", 400, **body)
    assert refusal["field"] == field
    assert says in refusal["error"]
    assert not LoggedRoll.objects.exists()
