"""On PostgreSQL, events travel by NOTIFY, so that they reach every server process. Each has one listener."""

import asyncio
import json
from contextlib import suppress

import psycopg
from django.db import connection

from sheets.live.hub import CHANNEL, Event, hub

RETRY_SECONDS = 0.5
_NOTICE_A_DEAD_PEER = {"keepalives_idle": 20, "keepalives_interval": 5, "keepalives_count": 3, "connect_timeout": 5}


async def listen(ready: asyncio.Event) -> None:
    """Runs until cancelled. `ready` is set while no event can be missed."""
    settings = {**_NOTICE_A_DEAD_PEER, **connection.get_connection_params()}
    del settings["cursor_factory"]  # Django's is synchronous.
    while True:
        with suppress(psycopg.Error):
            async with await psycopg.AsyncConnection.connect(**settings, autocommit=True) as listener:
                await listener.execute(f"LISTEN {CHANNEL}")
                ready.set()
                async for notice in listener.notifies():
                    hub.deliver(Event(*event) for event in json.loads(notice.payload))
        # Whatever is missed from here on, the pages catch up with when they connect again.
        ready.clear()
        hub.end_streams()
        await asyncio.sleep(RETRY_SECONDS)
