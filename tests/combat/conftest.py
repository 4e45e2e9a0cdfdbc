import pytest
from django.core.cache import cache

from combat.attacks import quick_character
from combat.rolls import rolling
from sheets.commands import writer
from sheets.models import Character


@pytest.fixture
def call(client_of):
    """call(user, "GET path/") or call(user, "POST path/", 201, **body) checks the status and gives the JSON."""
    cache.clear()
    clients = {}

    def call(user, request, status=200, /, **body):
        method, path = request.split()
        if user not in clients:
            clients[user] = client_of(user)
        send = getattr(clients[user], method.lower())
        url = f"/api/v1/{path}"
        response = send(url) if method == "GET" else send(url, body, content_type="application/json")
        assert response.status_code == status, response.content
        return response.json() if response.content else None

    return call


@pytest.fixture
def npc(gm, campaign):
    """npc(name, hidden=False) is an NPC of TD 18 and 10 hit points."""

    def npc(name="Raider", hidden=False):
        document = quick_character(campaign.ruleset, {"td.base": 18, "hp.max": 10}, name)
        fields = {"owner": None, "campaign": campaign, "role": Character.Role.NPC, "hidden": hidden}
        return writer.create(document, campaign.release_id, gm, **fields)

    return npc


@pytest.fixture
def raider(npc):
    return npc()


@pytest.fixture
def loaded_dice(monkeypatch):
    """loaded_dice(13, 15) gives the faces that the server rolls next. After them it rolls fairly."""
    faces, fair = [], rolling.secrets.randbelow
    monkeypatch.setattr(rolling.secrets, "randbelow", lambda sides: faces.pop(0) - 1 if faces else fair(sides))
    yield lambda *more: faces.extend(more)
    assert not faces


@pytest.fixture
def value():
    """value(character, key) is a value of the sheet as it is now."""
    return lambda character, key: Character.objects.get(pk=character.pk).sheet().values[key]
