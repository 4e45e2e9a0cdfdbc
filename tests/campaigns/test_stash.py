"""Items and money changing hands. Takers who race are in test_live.py, against the real server."""

import random
from contextlib import suppress
from uuid import uuid4

import pytest
from django.core.exceptions import PermissionDenied
from django.http import Http404

from rules.errors import Refused
from sheets.commands.writer import Conflict
from tests.campaigns.helpers import fresh, held, item_id, money, url, value, words


def test_loot_goes_through_the_stash_and_into_its_ledger(gm, owner, campaign, kessa, stash, client_of):
    client_of(gm).post(url("stash-loot", campaign), {"name": "bandages", "quantity": "3"})
    client, take = client_of(owner), {"to": kessa.id, "quantity": "2", "request_id": uuid4()}
    for _ in range(2):
        assert client.post(url("give-item", stash, item_id(stash, "bandages")), take).status_code == 204
    client.post(url("stash-deposit", campaign), {"item": f"{kessa.id} rifle"})
    assert (held(stash, "bandages"), held(kessa, "bandages"), held(stash, "assault-carbine")) == (1, 2, 1)
    ledger = words(client.get(url("stash", campaign)))
    assert "Gave 2 × Bandages to Kessa" in ledger and "Received Assault Carbine from Kessa" in ledger


def test_custom_loot_takes_its_typed_weight_and_can_be_discarded(gm, campaign, stash, client_of):
    client = client_of(gm)
    client.post(url("stash-loot", campaign), {"name": "Jade idol", "quantity": "2", "weight": "1.5"})
    assert value(stash, "load.carried") == 3
    discard = url("stash-discard", campaign, item_id(stash, "Jade idol"))
    assert [client.post(discard).status_code for _ in range(2)] == [204, 400]


def test_a_container_goes_with_its_contents_and_comes_back_whole(kessa, brann, run):
    run(kessa, "add_item", entry="bandages", quantity=2, inside="pack")
    before = {item["id"]: item for item in kessa.document["items"]}
    run(kessa, "give", item="pack", to=brann.id)
    assert (held(kessa, "bandages"), held(brann, "bandages"), held(brann, "backpack")) == (0, 2, 2)
    run(kessa, "undo")
    assert {item["id"]: item for item in kessa.document["items"]} == before and held(brann, "bandages") == 0


@pytest.mark.parametrize("had", [0, 1])
def test_the_giver_cannot_undo_once_it_is_used_up(gm, fellow, kessa, brann, run, had):
    if had:
        run(brann, "add_item", fellow, entry="bandages")
    run(kessa, "add_item", entry="bandages")
    run(kessa, "give", item=item_id(kessa, "bandages"), to=brann.id)
    run(brann, "damage", fellow, amount=5)
    for _ in range(had + 1):
        run(brann, "act", fellow, action="treat", item=item_id(brann, "bandages"))
    with pytest.raises(Conflict, match="A later change depends on it"):
        run(kessa, "undo")
    assert (held(kessa, "bandages"), held(brann, "bandages")) == (0, 0)


def test_money_that_was_spent_cannot_be_taken_back(fellow, kessa, brann, run):
    run(kessa, "adjust", key="money.metz", by=10)
    run(kessa, "give_money", key="money.metz", amount=10, to=brann.id)
    run(brann, "adjust", fellow, key="money.metz", by=-4)
    with pytest.raises(Conflict):
        run(kessa, "undo")
    assert (money(kessa), money(brann)) == (0, 6)


def test_sharing_out_leaves_what_will_not_divide(gm, campaign, kessa, brann, npc, stash, client_of):
    client = client_of(gm)
    client.post(url("stash-money", campaign), {"by": "101", "key": "money.metz"})
    client.post(url("stash-share-out", campaign))
    assert [money(each) for each in (kessa, brann, npc, stash)] == [50, 50, 0, 1]
    assert "too little" in words(client.post(url("stash-share-out", campaign)))


@pytest.mark.parametrize(("amount", "cause"), [("11", "has only 10 Metz"), ("-1", "0"), ("0", "0"), ("x", "number")])
def test_a_bad_amount_moves_nothing(gm, owner, campaign, kessa, stash, run, client_of, amount, cause):
    run(stash, "adjust", gm, key="money.metz", by=10)
    typed = {"amount": amount, "key": "money.metz", "from": stash.id, "to": kessa.id}
    answer = client_of(owner).post(url("give-money", campaign), typed)
    assert cause in answer.context["form"].errors["amount"][0]
    assert (money(stash), money(kessa)) == (10, 0)


def test_a_player_takes_only_from_the_stash_and_gives_only_at_the_table(fellow, kessa, brann, npc, stash, make, run):
    with pytest.raises(Http404):
        run(kessa, "give", fellow, item="rifle", to=brann.id)
    for elsewhere in (npc, make("source-code-lite")):
        with pytest.raises(Http404):
            run(kessa, "give", item="rifle", to=elsewhere.id)
    with pytest.raises(PermissionDenied):
        run(stash, "adjust", key="money.metz", by=1000)
    assert held(kessa, "assault-carbine") == 1


def test_a_secret_travels_with_its_item_and_keeps_it_from_stacking(gm, kessa, stash, run):
    run(kessa, "add_item", entry="bandages")
    run(stash, "add_item", gm, entry="bandages")
    run(stash, "set_secret", gm, item=item_id(stash, "bandages"), name="Poisoned")
    run(stash, "give", item=item_id(stash, "bandages"), to=kessa.id)
    assert list(fresh(kessa).document["secrets"].values()) == [{"name": "Poisoned"}]
    assert len(kessa.document["items"]) == 5 and "secrets" not in stash.document


@pytest.mark.parametrize("seed", range(3))
def test_no_order_of_gifts_and_reverts_doubles_or_loses_anything(gm, kessa, brann, stash, run, seed):
    chance, holders = random.Random(seed), [kessa, brann, stash]
    run(stash, "add_item", gm, entry="bandages", quantity=6)
    run(stash, "adjust", gm, key="money.metz", by=20)
    start = {each.id: each.revision for each in holders}
    for _ in range(40):
        giver, receiver = chance.sample(holders, 2)
        amount, step = chance.randint(1, 3), chance.choice(["give", "give_money", "revert"])
        with suppress(Refused):
            if step == "give_money":
                run(giver, step, gm, key="money.metz", amount=amount, to=receiver.id)
            elif step == "give" and held(giver, "bandages"):
                run(giver, step, gm, item=item_id(giver, "bandages"), quantity=amount, to=receiver.id)
            elif giver.revision > start[giver.id]:
                run(giver, "revert", gm, change=chance.randint(start[giver.id] + 1, giver.revision))
        assert sum(held(each, "bandages") for each in holders) == 6
        assert sum(map(money, holders)) == 20 and min(map(money, holders)) >= 0
