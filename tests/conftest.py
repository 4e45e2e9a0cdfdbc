"""The cast of the tests: an owner, her GM, a fellow player and a stranger."""

import os

import pytest
from django.test import Client

from rules.loading import load_rulesets
from rules.releases import newest_release
from sheets.commands import writer
from sheets.commands.registry import read_command
from sheets.models import Campaign, Member, User

pytest_plugins = ["tests.live"]

KESSA = {
    "format": 1,
    "ruleset": "source-code-lite",
    "name": "Kessa",
    "inputs": {"str.base": 18, "acc.base": 20, "int.base": 14, "con.base": 20, "dex.base": 18, "dur.base": 24},
    "picks": {"race": ["human"]},
    "levels": [{"entry": "vanguard"}],
    "items": [
        {"id": "armor", "entry": "soldier-body-armor", "state": "worn"},
        {"id": "rifle", "entry": "assault-carbine", "state": "held"},
        {"id": "pack", "entry": "backpack", "state": "worn"},
    ],
}


@pytest.fixture(scope="session")
def django_db_setup(django_db_setup, django_db_blocker):
    with django_db_blocker.unblock():
        load_rulesets()


def _user(name):
    return pytest.fixture(name=name)(lambda db: User.objects.create_user(name))


owner, gm, fellow, stranger = map(_user, ["owner", "gm", "fellow", "stranger"])


@pytest.fixture
def campaign(owner, gm, fellow):
    made = Campaign.objects.create(name="Red Dust", founder=gm, release_id=newest_release("source-code-lite"))
    Member.objects.bulk_create(Member(campaign=made, user=user, is_gm=user == gm) for user in (owner, gm, fellow))
    return made


@pytest.fixture
def kessa(owner, campaign):
    """The owner's character, in the campaign: TD 21, 13 hit points."""
    return writer.create(KESSA, campaign.release_id, owner, campaign=campaign)


@pytest.fixture
def make(owner):
    """make(ruleset, **file) gives the owner a character outside any campaign."""

    def make(ruleset, **file):
        return writer.create({"format": 1, "ruleset": ruleset, "name": "Tam", **file}, newest_release(ruleset), owner)

    return make


@pytest.fixture
def run(owner):
    """run(character, "damage", amount=3) runs a command, by default as the owner, and gives the new sheet."""

    def run(character, command, user=None, **fields):
        character.refresh_from_db()
        command = read_command({"command": command, "revision": character.revision, **fields})
        outcome = command.run(character.id, user or owner)
        character.refresh_from_db()
        return outcome.sheet

    return run


@pytest.fixture
def client_of(db):
    def client_of(user):
        client = Client()
        if user:
            client.force_login(user)
        return client

    return client_of


def pytest_addoption(parser):
    parser.addoption("--no-skips", action="store_true", help="Fail a test that is skipped.")


def pytest_runtest_setup(item):
    if item.get_closest_marker("postgresql") and not os.environ.get("DATABASE_URL"):
        pytest.skip("Set DATABASE_URL to use PostgreSQL.")


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(item):
    report = yield
    if report.skipped and item.config.getoption("--no-skips"):
        report.outcome = "failed"
    return report
