"""Odds and attacks over REST: what a player may know, and applying an attack once."""

from uuid import uuid4

import pytest

from combat.models import LoggedRoll
from sheets.commands import writer
from tests.conftest import KESSA


@pytest.fixture
def shoot(call, owner, kessa, raider, loaded_dice):
    """Kessa's two shots of page 8, which hit the raider for 7 and 5."""

    def shoot(target=raider, faces=(13, 15, 7, 5), **body):
        loaded_dice(*faces)
        return call(
            owner, f"POST characters/{kessa.id}/attacks/", 201, weapon="rifle", targets=[str(target.id)], **body
        )

    return shoot


def test_odds_need_a_revealed_target_or_a_typed_defense(call, owner, gm, kessa, raider):
    path, aim = f"POST characters/{kessa.id}/odds/", {"weapon": "rifle", "targets": [str(raider.id)]}
    assert "not revealed" in call(owner, path, 403, **aim)["error"]
    typed = call(owner, path, weapon="rifle", defense={"td.base": 18, "hp.max": 10})
    assert typed["any_hit"] == 0.75
    assert sum(typed["damage"].values()) == pytest.approx(1)
    assert call(gm, path, **aim) == typed
    call(owner, f"PUT characters/{raider.id}/revealed/", 404, revealed=True)
    call(gm, f"PUT characters/{raider.id}/revealed/", revealed=True)
    assert call(owner, path, **aim) == typed
    call(gm, f"PUT characters/{raider.id}/revealed/", revealed=False)
    call(owner, path, 403, **aim)


def test_a_hidden_npc_is_no_target_for_a_player(call, owner, kessa, raider, npc):
    sniper = npc("Sniper", hidden=True)
    arsenal = call(owner, f"GET characters/{kessa.id}/attacks/")
    assert [(each["name"], each["known"]) for each in arsenal["targets"]] == [("Kessa", True), ("Raider", False)]
    hidden, absent = (
        call(owner, f"POST characters/{kessa.id}/attacks/", 400, weapon="rifle", targets=[str(each)])
        for each in (sniper.id, uuid4())
    )
    assert hidden == absent


def test_steps_wait_until_the_target_is_revealed(call, owner, gm, stranger, raider, shoot):
    attack = shoot()
    path = f"GET attacks/{attack['id']}/"
    assert (attack["outcome"], attack["steps"]) == ("2 of 2 hit for 12 damage.", None)
    assert "Shot 1: 13 + 7 = 20 against TD 18, a hit." in (steps := call(gm, path)["steps"])
    call(stranger, path, 404)
    call(gm, f"PUT characters/{raider.id}/revealed/", revealed=True)
    assert call(owner, path)["steps"] == steps


def test_a_player_proposes_and_the_gm_applies_once_and_undoes_whole(call, owner, gm, kessa, raider, shoot, value):
    def state():
        return value(raider, "hp.current"), value(raider, "hp.state"), value(kessa, "item.rifle.loaded")

    path = f"POST attacks/{shoot()['id']}"
    call(owner, f"{path}/apply/", 403)
    assert state() == (10, "ok", 20)
    for _ in range(2):
        assert call(gm, f"{path}/apply/")["attack"]["state"] == "applied"
        assert state() == (-2, "dying", 18)
    call(owner, f"{path}/undo/", 403)
    assert call(gm, f"{path}/undo/")["attack"]["state"] == "undone"
    assert state() == (10, "ok", 20)
    call(gm, f"{path}/apply/", 409)


def test_the_sheets_own_undo_takes_back_an_attack(call, run, gm, kessa, raider, shoot, value):
    attack_id = shoot()["id"]
    call(gm, f"POST attacks/{attack_id}/apply/")
    run(kessa, "undo", gm)
    assert (value(raider, "hp.current"), value(kessa, "item.rifle.loaded")) == (10, 20)
    assert call(gm, f"GET attacks/{attack_id}/")["attack"]["state"] == "undone"


def test_the_owner_of_a_target_applies_a_fellow_players_attack(call, fellow, owner, campaign, shoot, value):
    rook = writer.create({**KESSA, "name": "Rook"}, campaign.release_id, fellow, campaign=campaign)
    path = f"POST attacks/{shoot(rook, (15, 1, 4))['id']}"
    call(owner, f"{path}/apply/", 403)
    call(fellow, f"{path}/apply/")
    assert value(rook, "hp.current") == 9
    call(fellow, f"{path}/undo/")
    assert value(rook, "hp.current") == 13


def test_a_miss_costs_only_ammunition_so_its_attacker_applies_it(call, owner, kessa, shoot, value):
    call(owner, f"POST attacks/{shoot(faces=(1, 2))['id']}/apply/")
    assert value(kessa, "item.rifle.loaded") == 18


def test_a_dismissed_attack_cannot_be_applied(call, owner, fellow, gm, shoot):
    path = f"POST attacks/{shoot()['id']}"
    call(fellow, f"{path}/dismiss/", 403)
    call(owner, f"{path}/dismiss/")
    assert "dismissed" in call(gm, f"{path}/apply/", 409)["error"]


def test_the_last_rounds_are_fired_only_once(call, run, gm, kessa, raider, shoot, value):
    run(kessa, "set_field", item="rifle", key="loaded", value=2)
    first, second = shoot(faces=(13, 1, 2)), shoot(faces=(13, 1, 3))
    call(gm, f"POST attacks/{first['id']}/apply/")
    assert "empty" in call(gm, f"POST attacks/{second['id']}/apply/", 400)["error"]
    assert (value(raider, "hp.current"), value(kessa, "item.rifle.loaded")) == (8, 0)


def test_real_dice_work_only_where_they_give_nothing_away(call, owner, kessa, raider):
    path, dice = f"POST characters/{kessa.id}/attacks/", {"weapon": "rifle", "faces": "13 15 7 5"}
    assert call(owner, path, 400, targets=[str(raider.id)], **dice)["field"] == "faces"
    assert call(owner, path, 201, defense={"td.base": 18}, **dice)["total"] == 12


@pytest.mark.parametrize(
    ("rifle", "body", "says"),
    [
        ({"set": {"fired": 20}}, {}, "empty"),
        ({"state": "carried"}, {}, "hand"),
        ({}, {"weapon": "axe"}, "no weapon “axe”"),
        ({}, {"options": {"cover": "lots"}}, "must be one of"),
        ({}, {"options": {"luck": 1}}, "no option “luck”"),
        ({}, {"defense": {"td.base": "high"}}, "number"),
        ({}, {"defense": None}, "Choose a target"),
    ],
)
def test_a_bad_attack_is_refused_and_not_logged(call, owner, make, rifle, body, says):
    tam = make("source-code-lite", items=[{"id": "rifle", "entry": "assault-carbine", "state": "held", **rifle}])
    refusal = call(owner, f"POST characters/{tam.id}/attacks/", 400, **{"weapon": "rifle", "defense": {}, **body})
    assert says in refusal["error"]
    assert not LoggedRoll.objects.exists()


def test_an_id_too_large_for_the_database_is_not_found(call, gm):
    call(gm, f"GET attacks/{10**30}/", 404)
    for decision in ("apply", "dismiss", "undo"):
        call(gm, f"POST attacks/{10**30}/{decision}/", 404)


def test_players_do_not_hear_a_gm_dismiss_a_private_attack(call, gm, raider, shoot, monkeypatch):
    blow = {"private": True, "options": {"bonus": 100}}
    own = call(gm, f"POST characters/{raider.id}/attacks/", 201, weapon="unarmed", targets=[str(raider.id)], **blow)
    players, secret = shoot(private=True), []
    monkeypatch.setattr("sheets.live.announce", lambda topic, **how: secret.append(how["secret"]))
    for attack in (own, players):
        call(gm, f"POST attacks/{attack['id']}/dismiss/")
    assert secret == [True, False]
