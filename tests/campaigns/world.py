"""A campaign with something behind every URL, and a way to visit them all that leaves it unchanged."""

import io
import json
from typing import NamedTuple

from django.core.cache import cache
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import transaction
from PIL import Image

from sheets.models import SignInLink, Token

JSON = "application/json"


class Visit(NamedTuple):
    method: str
    path: str
    """Names in braces, here and in the body, are those of `furnish`."""
    body: dict | list | str | None = None
    """JSON for REST, and a form for a page. Text is sent as it is."""

    def naming(self, names):
        return Visit(*_filled(list(self), names))


def furnish(clients, campaign, kessa, brann, stash, run, users):
    """Fills the campaign, and gives the names that paths use."""
    gm, owner = users["gm"], users["owner"]

    def rest(role, path, **body):
        answer = clients[role].post(f"/api/v1/{path}", body, JSON)
        assert answer.status_code < 300, answer.text
        return answer.json()

    for path, body in (
        ("homebrew/gear.cord", {"name": "Cord"}),
        ("house-rules/value.speed", {"settings": {"formula": "5"}}),
    ):
        assert clients["gm"].put(f"/api/v1/campaigns/{campaign.id}/{path}/", body, JSON).status_code == 200
    loot = run(stash, "add_item", gm, name="Dull ring").character["items"][0]["id"]
    effect = run(kessa, "add_effect", name="Blessed").character["effects"][0]["id"]
    run(kessa, "adjust", key="money.metz", by=10)
    clients["owner"].patch(f"/api/v1/characters/{kessa.id}/", {"shared": True}, JSON)
    picture = io.BytesIO()
    Image.new("RGB", (8, 8)).save(picture, "PNG")
    clients["owner"].post(
        f"/characters/{kessa.id}/portrait/", {"file": SimpleUploadedFile("k.png", picture.getvalue())}
    )
    encounter = rest("gm", f"campaigns/{campaign.id}/encounters/", name="Ambush")["id"]
    for command in ("roll_initiative", "next"):
        rest("gm", f"encounters/{encounter}/commands/", command=command)
    attack = rest("fellow", f"characters/{brann.id}/attacks/", weapon="rifle", targets=[str(kessa.id)])["id"]
    Token.issue(owner, "Dice bot")
    gone = rest("owner", f"characters/{kessa.id}/copy/")["id"]
    clients["owner"].delete(f"/api/v1/characters/{gone}/")
    ended = rest("gm", "campaigns/", name="Ended", ruleset="source-code-lite")["id"]
    clients["gm"].delete(f"/api/v1/campaigns/{ended}/")
    kessa.refresh_from_db()
    return {
        "campaign": campaign.id,
        "invite": campaign.invite,
        "character": kessa.id,
        "revision": kessa.changes.get(command="adjust").revision,
        "event": campaign.events.get(summary="Homebrew: Cord").pk,
        "share": kessa.share_secret,
        "item": "rifle",
        "effect": effect,
        "stash": stash.id,
        "loot": loot,
        "homebrew": "gear.cord",
        "encounter": encounter,
        "attack": attack,
        "fellow": users["fellow"].pk,
        "owner": owner.pk,
        "token": owner.tokens.get().pk,
        "link": SignInLink.issue(owner),
        "loose": rest("owner", f"characters/{kessa.id}/copy/")["id"],
        "deleted_character": gone,
        "deleted_campaign": ended,
    }


def _filled(value, names):
    if isinstance(value, dict):
        return {key: _filled(each, names) for key, each in value.items()}
    if isinstance(value, list):
        return [_filled(each, names) for each in value]
    return value.format(**names) if isinstance(value, str) and not value.startswith('{"') else value


def send(client, visit):
    """Whatever it changes is rolled back, even a sign-out."""
    path, body = visit.path, visit.body
    cookies = {name: cookie.value for name, cookie in client.cookies.items()}
    with transaction.atomic():
        if visit.method == "GET":
            answer = client.get(path)
        elif visit.method == "POST" and not path.startswith("/api/") and not isinstance(body, str):
            answer = client.post(path, body)
        else:
            answer = client.generic(visit.method, path, body if isinstance(body, str) else json.dumps(body or {}), JSON)
        transaction.set_rollback(True)
    cache.clear()  # It counts tries at a password.
    client.cookies.clear()
    client.cookies.load(cookies)
    return answer
