"""Telling open pages of a change, once its transaction has committed."""

import json
from collections.abc import Iterable
from functools import partial
from typing import Any

from django.db import connection, transaction

from sheets.live.hub import CHANNEL, RIGHTS, Event, hub
from sheets.models import Character, User


def announce(topic: str, revision: int = 0, secret: bool = False) -> None:
    """Call it inside the transaction. A secret event reaches only GMs."""
    _publish([Event(topic, revision, secret)])


def recheck_rights(user_ids: Iterable[int]) -> None:
    """Ends these users' streams. Their pages connect again, and get only what they may see by then."""
    for user_id in user_ids:
        _publish([Event(RIGHTS, user_id)])


def on_character_changed(character: Character, secret: bool = False, **_: Any) -> None:
    topics = [f"character:{character.id}", *([f"campaign:{character.campaign_id}"] if character.campaign_id else [])]
    _publish([Event(topic, character.revision, secret or character.hidden) for topic in topics])


def on_signed_out(user: User | None, **_: Any) -> None:
    recheck_rights([user.pk] if user else [])


def _publish(events: list[Event]) -> None:
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            cursor.execute("SELECT pg_notify(%s, %s)", [CHANNEL, json.dumps(events)])
    else:
        transaction.on_commit(partial(hub.deliver_from_thread, events))
