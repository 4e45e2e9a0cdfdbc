"""Reads a request to its end before Django sees it, so that a slow or lost sender holds none of the few threads."""

import asyncio
import json
from collections.abc import Awaitable, Callable
from tempfile import SpooledTemporaryFile

from sheets.characters.campaign_files import FILE_BYTES
from sheets.live.stream import Message, Receive, Send

REQUEST_BYTES = FILE_BYTES + 1_000_000
SILENCE_SECONDS = 60
_IN_MEMORY = 256 * 1024
_TOO_LARGE = f"A request can be at most {REQUEST_BYTES // 10**6} MB."


class WholeRequests:
    def __init__(self, site: Callable[..., Awaitable[None]]) -> None:
        self.site = site

    async def __call__(self, scope: Message, receive: Receive, send: Send) -> None:
        if int(dict(scope["headers"]).get(b"content-length", 0)) > REQUEST_BYTES:
            return await _refuse(send, 413, _TOO_LARGE)
        with SpooledTemporaryFile(_IN_MEMORY) as body:
            message: Message = {"more_body": True}
            while message.get("more_body"):
                try:
                    async with asyncio.timeout(SILENCE_SECONDS):
                        message = await receive()
                except TimeoutError:
                    return await _refuse(send, 408, "The request did not arrive whole.")
                if message["type"] == "http.disconnect":
                    return None
                body.write(message.get("body", b""))
                if body.tell() > REQUEST_BYTES:
                    return await _refuse(send, 413, _TOO_LARGE)
            size = body.tell()
            body.seek(0)

            async def replay() -> Message:
                return {"type": "http.request", "body": body.read(_IN_MEMORY), "more_body": body.tell() < size}

            # Django reads nothing of a chunked body unless it is told the length.
            headers = [header for header in scope["headers"] if header[0] != b"content-length"]
            return await self.site({**scope, "headers": [*headers, (b"content-length", b"%d" % size)]}, replay, send)


async def _refuse(send: Send, status: int, message: str) -> None:
    await send({"type": "http.response.start", "status": status, "headers": [(b"content-type", b"application/json")]})
    await send({"type": "http.response.body", "body": json.dumps({"error": message, "field": ""}).encode()})
