"""The rows of rosters and trackers: cheap to have, and never stale."""

import pytest
from django.db import transaction

from rules.checks.characters import check_character
from rules.checks.ruleset import check_ruleset
from rules.engine.sheet import evaluate
from rules.offline import ruleset_named
from rules.packs import Pack, Row
from rules.ruleset import Ruleset
from sheets.campaigns import glances
from sheets.models import Character
from tests.conftest import KESSA


@pytest.fixture
def health(gm, campaign, client_of):
    client = client_of(gm)
    return lambda: client.get(f"/api/v1/campaigns/{campaign.id}/roster/").json()["results"][0]["values"]["hp.current"]


def test_a_roster_does_not_work_out_again_what_the_writer_just_did(kessa, run, health, monkeypatch):
    run(kessa, "damage", amount=3)
    monkeypatch.delattr(glances, "evaluate")
    assert health() == 10


def test_a_change_that_was_rolled_back_is_not_shown(kessa, run, health):
    with transaction.atomic():
        run(kessa, "damage", amount=3)
        assert health() == 10
        transaction.set_rollback(True)
    assert health() == 13


def test_a_change_by_another_process_is_shown(kessa, health):
    assert health() == 13
    wounded = {**kessa.document, "inputs": {**kessa.document["inputs"], "damage": 4}}
    Character.objects.filter(pk=kessa.pk).update(document=wounded)
    assert health() == 9


def test_a_value_at_the_end_of_the_deepest_chain_can_be_had_alone():
    def link(number):
        formula = f"link{number - 1} + 1" if number else "1"
        for depth in range(20):
            formula = f"sum({formula} for each{depth} in items)"
        return Row("value", f"link{number}", "Link", {"formula": formula})

    ruleset = Ruleset(ruleset_named(KESSA["ruleset"]).packs, [Pack("chain", "Chain", {}, tuple(map(link, range(55))))])
    check_ruleset(ruleset)
    made = check_character(ruleset, {**KESSA, "items": [{"id": "a", "name": "Pebble"}]})
    assert evaluate(ruleset, made, only=["link54"]).values["link54"] == 55
