"""A signed-in user. It uses the barest HTTP client, whose own time would otherwise flatter every ratio."""

import gzip
import json
import re
from dataclasses import dataclass
from http.client import HTTPConnection, HTTPMessage
from http.cookies import SimpleCookie
from itertools import cycle
from time import monotonic, perf_counter
from typing import Any
from uuid import uuid4

from rules.datatypes import Json
from rules.offline import ruleset_named

_REGION = re.compile(r'id="([^"]+)" data-mark="([^"]+)"')
_IDLE_SECONDS = 2
"""The server closes a connection that is idle for much longer."""


@dataclass
class Answer:
    ms: float
    headers: HTTPMessage
    wire: bytes

    @property
    def text(self) -> str:
        return (gzip.decompress(self.wire) if self.headers["Content-Encoding"] == "gzip" else self.wire).decode()

    @property
    def json(self) -> Any:
        return json.loads(self.text)


class Client:
    """Calls under /api/ carry the token, and pages carry the cookies."""

    def __init__(self, port: int, token: str, cookies: Json | None = None) -> None:
        self.port, self.token, self.cookies = port, token, dict(cookies or {})
        self.connection = HTTPConnection("127.0.0.1", port, timeout=120)
        self.last_used = monotonic()

    def twin(self, port: int) -> "Client":
        """The same user, on a connection of its own."""
        return Client(port, self.token, self.cookies)

    def sign_in(self, link: str) -> None:
        self.get(link)
        self.post(link, "")

    def credentials(self, path: str) -> dict[str, str]:
        if path.startswith("/api/"):
            return {"Authorization": f"Bearer {self.token}"}
        cookies = "; ".join(f"{name}={value}" for name, value in self.cookies.items())
        return {"Cookie": cookies, "X-CSRFToken": self.cookies.get("csrftoken", "")}

    def get(self, path: str, headers: Json | None = None) -> Answer:
        return self._send("GET", path, None, headers or {})

    def post(self, path: str, body: Json | str, headers: Json | None = None) -> Answer:
        """Text is sent as a form, and anything else as JSON."""
        kind, text = ("x-www-form-urlencoded", body) if isinstance(body, str) else ("json", json.dumps(body))
        return self._send("POST", path, text.encode(), {"Content-Type": f"application/{kind}", **(headers or {})})

    def _send(self, method: str, path: str, body: bytes | None, headers: Json) -> Answer:
        if monotonic() - self.last_used > _IDLE_SECONDS:
            self.connection.close()
        headers = {"Accept-Encoding": "gzip", **self.credentials(path), **headers}
        start = perf_counter()
        self.connection.request(method, path, body, headers)
        response = self.connection.getresponse()
        wire = response.read()
        answer = Answer((perf_counter() - start) * 1000, response.headers, wire)
        self.last_used = monotonic()
        if response.status >= 400 or "/sign-in/" in response.headers.get("Location", ""):
            raise RuntimeError(f"{method} {path} gave {response.status}: {answer.text[:500]}")
        for cookie in response.headers.get_all("Set-Cookie", []):
            self.cookies |= {name: morsel.value for name, morsel in SimpleCookie(cookie).items()}
        return answer


def main_input(document: Json) -> tuple[str, list[int]]:
    """The ruleset's first attribute, on which many values depend, and two values for it that move them."""
    inputs = ruleset_named(document["ruleset"]).inputs.values()
    first = next(each for each in inputs if each.type == "number" and not (each.option or each.counter or each.needs))
    low = int(first.default or first.min or 0)
    return first.key, [low, low + 2]


class Player:
    """One saved character, edited as its page and as a REST client would edit it."""

    def __init__(self, client: Client, document: Json, saved: Json | None = None) -> None:
        saved = saved or client.post("/api/v1/characters/", document).json
        self.client, self.document = client, document
        self.id, self.url, self.revision = saved["id"], saved["url"], saved["revision"]
        self.api = f"/api/v1/characters/{self.id}/"
        self.key, values = main_input(document)
        self.values = cycle(values)
        self.marks: dict[str, str] = {}

    def open(self) -> Answer:
        answer = self.client.get(self.url)
        self.marks = dict(_REGION.findall(answer.text))
        return answer

    def _command(self) -> Json:
        fields = {"command": "set", "key": self.key, "value": str(next(self.values))}
        return {**fields, "request_id": str(uuid4()), "revision": self.revision}

    def edit_on_page(self, headers: Json | None = None) -> Answer:
        held = {"revision": self.revision, "marks": " ".join(self.marks.values())}
        answer = self.client.post(f"{self.url}commands/", {**self._command(), "page": held}, headers)
        changes = answer.json
        self.revision = changes["revision"]
        self.marks |= _REGION.findall("".join(changes["regions"]))
        return answer

    def edit_by_rest(self) -> Answer:
        answer = self.client.post(f"{self.api}commands/", self._command())
        self.revision = answer.json["revision"]
        return answer
