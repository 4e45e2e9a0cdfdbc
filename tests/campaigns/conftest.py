import pytest

from sheets.campaigns import founding, npcs
from sheets.commands import writer
from tests.campaigns.world import furnish
from tests.conftest import KESSA


@pytest.fixture
def brann(fellow, campaign):
    """The fellow player's character."""
    return writer.create({**KESSA, "name": "Brann"}, campaign.release_id, fellow, campaign=campaign)


@pytest.fixture
def stash(gm, campaign):
    return founding.stash_of(gm, campaign.id)


@pytest.fixture
def npc(gm, campaign, kessa):
    """Hidden from the players."""
    return npcs.make_npcs(gm, campaign.id, "Vex", copy_of=kessa.id)[0]


@pytest.fixture
def users(owner, gm, fellow, stranger):
    return {"owner": owner, "gm": gm, "fellow": fellow, "stranger": stranger, "visitor": None}


@pytest.fixture
def clients(users, client_of):
    return {role: client_of(user) for role, user in users.items()}


@pytest.fixture
def names(clients, campaign, kessa, brann, stash, run, users, monkeypatch):
    monkeypatch.setattr("combat.rolls.rolling.fair_die", lambda sides, purpose: sides - 1)  # Every attack hits.
    return furnish(clients, campaign, kessa, brann, stash, run, users)
