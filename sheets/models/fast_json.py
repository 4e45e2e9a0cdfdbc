"""JSON for a character's document, which every request reads. pydantic's takes a fraction of the standard time."""

from json import JSONDecoder, JSONEncoder
from typing import Any

from pydantic_core import from_json, to_json


class Encoder(JSONEncoder):
    def encode(self, o: Any) -> str:
        return to_json(o).decode()


class Decoder(JSONDecoder):
    def decode(self, s: str, *_: Any) -> Any:
        return from_json(s)
