"""Conflicts, repeats, undo, rights, and what an edit costs."""

from uuid import uuid4

import pytest
from django.core.exceptions import PermissionDenied
from django.http import Http404

from benchmarks.characters import SIZES, character
from rules.offline import ruleset_named
from sheets.commands.writer import Conflict
from tests.commands.helpers import refusal, send, stacks


def test_a_stale_tab_keeps_the_other_tabs_field(kessa, owner):
    send(kessa, owner, "set", revision=1, key="str.base", value=12)
    inputs = send(kessa, owner, "set", revision=1, key="notes", value="Owes Dax").sheet.character["inputs"]
    assert (inputs["str.base"], inputs["notes"]) == (12, "Owes Dax")


@pytest.mark.parametrize(
    ("command", "fields", "first", "second"),
    [
        ("set", {"key": "str.base"}, 12, 13),
        ("set", {"key": "name"}, "Ann", "Bea"),
        ("set_hp", {}, 5, 6),
        ("set_item", {"item": "rifle", "key": "notes"}, "Dented", "New"),
        ("set_field", {"item": "rifle", "key": "weight"}, 5, 6),
        ("set_field", {"item": "rifle", "key": "loaded"}, 5, 6),
        ("override", {"key": "td"}, 5, 6),
    ],
)
def test_the_second_to_set_a_field_is_told_who_was_first(kessa, owner, gm, command, fields, first, second):
    send(kessa, gm, command, revision=1, value=first, **fields)
    with pytest.raises(Conflict, match="gm changed"):
        send(kessa, owner, command, revision=1, value=second, **fields)
    assert send(kessa, owner, command, revision=2, value=second, **fields).change.revision == 3


def test_relative_commands_never_conflict(kessa, owner, gm):
    send(kessa, gm, "damage", revision=1, amount=3)
    assert send(kessa, owner, "damage", revision=1, amount=4).sheet.values["hp.current"] == 6


@pytest.mark.parametrize(("command", "fields", "left"), [("damage", {"amount": 3}, 7), ("undo", {}, 11)])
def test_a_repeated_request_changes_nothing(kessa, owner, run, command, fields, left):
    run(kessa, "damage", amount=2)
    run(kessa, "damage", amount=1)
    request_id = str(uuid4())
    outcomes = [send(kessa, owner, command, request_id=request_id, **fields) for _ in range(2)]
    assert [(each.repeated, each.sheet.values["hp.current"]) for each in outcomes] == [(False, left), (True, left)]


def test_undo_walks_back_to_the_start(kessa, run):
    documents = []
    for value in (10, 11, 12):
        documents.append(kessa.document)
        run(kessa, "set", key="str.base", value=value)
    assert [run(kessa, "undo").character for _ in documents] == documents[::-1]
    assert refusal(run, kessa, "undo").message == "There is nothing to take back."


def test_undoing_a_purchase_returns_the_money(kessa, run):
    run(kessa, "adjust", key="money.metz", by=100)
    assert run(kessa, "buy", entry="glock", price=60).values["money.metz"] == 40
    assert run(kessa, "undo").values["money.metz"] == 100
    assert stacks(kessa, "glock") == []


def test_undo_takes_back_only_the_callers_own_change(kessa, run, gm):
    run(kessa, "damage", amount=3)
    run(kessa, "damage", user=gm, amount=4)
    assert run(kessa, "undo").values["hp.current"] == 9


def test_undo_names_the_later_change_that_depends_on_it(kessa, run, gm):
    run(kessa, "set", key="str.base", value=10)
    run(kessa, "set", user=gm, key="str.base", value=11)
    refused = refusal(run, kessa, "undo")
    assert isinstance(refused, Conflict)
    assert refused.message.endswith("10 → 11”, by gm.")


def test_money_that_has_been_spent_cannot_be_taken_back(kessa, run, gm):
    run(kessa, "adjust", user=gm, key="money.metz", by=100)
    run(kessa, "buy", entry="glock", price=60)
    assert "Bought" in refusal(run, kessa, "undo", user=gm).message


def test_a_container_that_has_been_filled_cannot_be_taken_back(kessa, run, gm):
    run(kessa, "add_item", entry="rucksack")
    run(kessa, "set_item", user=gm, item="rifle", key="inside", value=kessa.document["items"][-1]["id"])
    assert "in Rucksack" in refusal(run, kessa, "undo").message


def test_any_one_change_is_reverted_and_so_is_the_revert(kessa, run):
    run(kessa, "remove_item", item="armor")
    run(kessa, "damage", amount=3)
    values = run(kessa, "revert", change=2).values
    assert (values["td"], values["hp.current"]) == (21, 10)
    assert isinstance(refusal(run, kessa, "revert", change=2), Conflict)
    assert run(kessa, "revert", change=4).values["td"] == 17


@pytest.mark.parametrize(("command", "fields"), [("damage", {"amount": 1}), ("revert", {"change": 2})])
def test_only_the_owner_and_a_gm_can_edit(kessa, run, fellow, stranger, command, fields):
    run(kessa, "damage", amount=3)
    with pytest.raises(Http404):
        send(kessa, stranger, command, **fields)
    with pytest.raises((Http404, PermissionDenied)):
        send(kessa, fellow, command, **fields)
    kessa.refresh_from_db()
    assert kessa.revision == 2


@pytest.mark.parametrize("size", SIZES)
@pytest.mark.parametrize(
    ("command", "fields"),
    [("set", {"key": "str.base", "value": 9}), ("damage", {"amount": 1}), ("add_item", {"entry": "glock"})],
)
def test_an_edit_takes_at_most_8_queries(make, owner, campaign, django_assert_max_num_queries, size, command, fields):
    tam = make(**character(ruleset_named("source-code-lite"), size))
    tam.campaign = campaign
    tam.save()
    with django_assert_max_num_queries(8):
        assert send(tam, owner, command, revision=1, **fields).change.patch
