"""What the combat pages share: reading a form, and answering it."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import wraps
from typing import Any

from django.http import HttpRequest, HttpResponse, QueryDict
from django_htmx.http import reswap, trigger_client_event

from combat.dice import DieNeeded
from combat.mechanics.base import Option
from rules.datatypes import Json
from rules.errors import Refused

View = Callable[..., HttpResponse]
_LISTS = ("characters", "also")
_GROUPS = ("options", "defense", "numbers", "set", "modifier")


@dataclass
class OptionField:
    name: str
    option: Option
    value: str

    @property
    def is_truth(self) -> bool:
        return isinstance(self.option.default, bool)

    @property
    def is_digits(self) -> bool:
        """Whether a phone's keypad is enough. It has no minus sign, and no d."""
        return isinstance(self.option.default, int) and self.option.least >= 0


def option_fields(group: str, options: list[Option], given: Json) -> list[OptionField]:
    """With checkboxes last, which keeps the form's grid even."""
    fields = [OptionField(f"{group}.{each.key}", each, given.get(each.key, str(each.default))) for each in options]
    return sorted(fields, key=lambda field: field.is_truth)


def fields_of(form: QueryDict) -> Json:
    """A form as JSON. A blank field is left out, and `options.cover` nests."""
    fields: Json = {}
    for name, values in form.lists():
        group, _, key = name.partition(".")
        if name == "csrfmiddlewaretoken" or name in _GROUPS or not values[-1].strip():
            continue
        if group in _GROUPS:
            fields.setdefault(group, {})[key] = values[-1]
        else:
            fields[name] = values if name in _LISTS else values[-1]
    return fields


def refusing(view: View) -> View:
    """A refusal replaces nothing, so what was typed stays. The page shows it at the form, or else as a toast."""

    @wraps(view)
    def answer(request: HttpRequest, **arguments: Any) -> HttpResponse:
        try:
            return view(request, **arguments)
        except Refused as error:
            response = reswap(HttpResponse(error.message, "text/plain; charset=utf-8", error.status), "none")
            problem = {"message": error.message, "field": error.field, "asks": isinstance(error, DieNeeded)}
            return trigger_client_event(response, "problem", problem)

    return answer


def changed(response: HttpResponse | None = None) -> HttpResponse:
    """Has the page fetch its live parts again at once, without waiting for the stream."""
    return trigger_client_event(response or HttpResponse(status=204), "table-changed")
