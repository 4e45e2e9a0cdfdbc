"""Server-sent events, outside Django: a stream holds no thread and no database connection."""

import asyncio
import json
import signal
from collections.abc import Awaitable, Callable, Iterable
from contextlib import suppress
from typing import Any
from urllib.parse import parse_qs

from django.db import connection
from django.urls import reverse

from sheets.live import postgres
from sheets.live.hub import Event, Inbox, hub
from sheets.live.topics import MOST_TOPICS, Grant

Message = dict[str, Any]
Receive = Callable[[], Awaitable[Message]]
Send = Callable[[Message], Awaitable[None]]

HEARTBEAT_SECONDS = 20
LIFETIME_SECONDS = 15 * 60
"""A page then connects again, so a sign-in that has lapsed stops listening too."""
LISTENER_WAIT_SECONDS = 5
_HEADERS = [(b"content-type", b"text/event-stream"), (b"cache-control", b"no-store"), (b"x-accel-buffering", b"no")]


class LiveStreams:
    """Wraps the site. A request for a stream goes to Django first, which says what the user may hear."""

    def __init__(self, site: Callable[..., Awaitable[None]]) -> None:
        self.site = site
        self.path = reverse("live")
        self.ready = asyncio.Event()
        self.started = False

    async def __call__(self, scope: Message, receive: Receive, send: Send) -> None:
        if scope["type"] != "http" or scope["path"] != self.path:
            await self.site(scope, receive, send)
            return
        self._start()
        try:
            await asyncio.wait_for(self.ready.wait(), LISTENER_WAIT_SECONDS)
        except TimeoutError:
            await send({"type": "http.response.start", "status": 503, "headers": []})
            await send({"type": "http.response.body"})
            return
        # Subscribing comes first, so that nothing which happens while Django answers is missed.
        with hub.subscribed(parse_qs(scope["query_string"].decode("latin-1")).get("topic", [])[:MOST_TOPICS]) as inbox:
            start, *body = answer = await self._ask_django(scope, receive)
            if start["status"] != 200:
                for message in answer:
                    await send(message)
                return
            granted = json.loads(b"".join(message.get("body", b"") for message in body))
            grants = {topic: Grant(*grant) for topic, grant in granted["topics"].items()}
            await _stream(inbox, granted["user"], grants, receive, send)

    def _start(self) -> None:
        if self.started:
            return
        self.started = True
        for number in (signal.SIGINT, signal.SIGTERM):
            _close_streams_on(number)
        if connection.vendor == "postgresql":
            self.listener = asyncio.create_task(postgres.listen(self.ready))
        else:
            self.ready.set()

    async def _ask_django(self, scope: Message, receive: Receive) -> list[Message]:
        answer: list[Message] = []

        async def keep(message: Message) -> None:
            answer.append(message)

        uncompressed = [header for header in scope["headers"] if header[0] != b"accept-encoding"]
        await self.site({**scope, "headers": uncompressed}, receive, keep)
        return answer


def _close_streams_on(number: signal.Signals) -> None:
    """The server waits for its connections before it tells the application of a shutdown, so listen as it does."""
    loop, servers_own = asyncio.get_running_loop(), signal.getsignal(number)

    def handle(*arguments: Any) -> None:
        loop.call_soon_threadsafe(hub.close)
        if callable(servers_own):
            servers_own(*arguments)

    signal.signal(number, handle)


async def _stream(inbox: Inbox, user_id: int, grants: dict[str, Grant], receive: Receive, send: Send) -> None:
    async def write(text: str) -> None:
        await send({"type": "http.response.body", "body": text.encode(), "more_body": True})

    async def watch_for_leaving() -> None:
        while (await receive())["type"] != "http.disconnect":
            pass
        inbox.end()

    await send({"type": "http.response.start", "status": 200, "headers": _HEADERS})
    await write(_written(Event(topic, grant.revision) for topic, grant in grants.items()))
    watcher = asyncio.create_task(watch_for_leaving())
    loop = asyncio.get_running_loop()
    lapse, beat_due = loop.call_later(LIFETIME_SECONDS, inbox.end), loop.time() + HEARTBEAT_SECONDS
    try:
        while not inbox.ended and user_id not in inbox.rechecks:
            heard = [e for e in inbox.take() if e.topic in grants and (grants[e.topic].sees_secrets or not e.secret)]
            if heard:
                await write(_written(heard))
            with suppress(TimeoutError):
                async with asyncio.timeout_at(beat_due):
                    await inbox.stirred.wait()
            if loop.time() >= beat_due:
                beat_due = loop.time() + HEARTBEAT_SECONDS
                await write(":\n\n")
        await send({"type": "http.response.body"})
    finally:
        watcher.cancel()
        lapse.cancel()


def _written(events: Iterable[Event]) -> str:
    return "".join(f"data: {json.dumps({'topic': event.topic, 'revision': event.revision})}\n\n" for event in events)
