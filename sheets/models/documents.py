"""The column for a character's document, which nearly every request reads."""

from typing import Any

from django.db import models
from pydantic_core import from_json, to_json


def text_of(document: Any) -> str:
    """Exactly what the database keeps."""
    return to_json(document).decode()


class DocumentField(models.JSONField):
    """Text, which PostgreSQL need not take apart and write anew. pydantic's JSON is the quickest to hand."""

    def db_type(self, connection: Any) -> str:
        return "text"

    def get_db_prep_value(self, value: Any, connection: Any, prepared: bool = False) -> str:
        return text_of(value)

    def from_db_value(self, value: str | None, expression: Any, connection: Any) -> Any:
        return None if value is None else from_json(value)
