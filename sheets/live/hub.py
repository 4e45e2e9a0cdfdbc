"""The open streams of one process, and the handing of events to them. It all runs on the server's event loop."""

import asyncio
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import NamedTuple

CHANNEL = "statwright_live"
RIGHTS = "rights"
"""The topic that says a user's rights have changed. Its `revision` is the user's id."""


class Event(NamedTuple):
    topic: str
    revision: int
    secret: bool = False


@dataclass(eq=False)
class Inbox:
    """Keeps only the latest event of each topic, so a slow reader costs no more memory than a fast one."""

    waiting: dict[tuple[str, bool], int] = field(default_factory=dict)
    rechecks: set[int] = field(default_factory=set)
    stirred: asyncio.Event = field(default_factory=asyncio.Event)
    ended: bool = False

    def put(self, event: Event) -> None:
        if event.topic == RIGHTS:
            self.rechecks.add(event.revision)
        else:
            self.waiting[event.topic, event.secret] = event.revision
        self.stirred.set()

    def take(self) -> list[Event]:
        events = [Event(topic, revision, secret) for (topic, secret), revision in self.waiting.items()]
        self.waiting.clear()
        self.rechecks.clear()
        self.stirred.clear()
        return events

    def end(self) -> None:
        self.ended = True
        self.stirred.set()


class Hub:
    def __init__(self) -> None:
        self.loop: asyncio.AbstractEventLoop | None = None
        self.inboxes: dict[str, set[Inbox]] = {}
        self.closed = False

    @contextmanager
    def subscribed(self, topics: Iterable[str]) -> Iterator[Inbox]:
        self.loop = asyncio.get_running_loop()
        inbox, wanted = Inbox(ended=self.closed), {RIGHTS, *topics}
        for topic in wanted:
            self.inboxes.setdefault(topic, set()).add(inbox)
        try:
            yield inbox
        finally:
            for topic in wanted:
                self.inboxes[topic].remove(inbox)
                if not self.inboxes[topic]:
                    del self.inboxes[topic]

    def deliver(self, events: Iterable[Event]) -> None:
        for event in events:
            for inbox in self.inboxes.get(event.topic, ()):
                inbox.put(event)

    def deliver_from_thread(self, events: list[Event]) -> None:
        if self.loop and self.inboxes:
            self.loop.call_soon_threadsafe(self.deliver, events)

    def end_streams(self) -> None:
        for inbox in self.inboxes.get(RIGHTS, ()):
            inbox.end()

    def close(self) -> None:
        self.closed = True
        self.end_streams()


hub = Hub()
