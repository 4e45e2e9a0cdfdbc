"""The one place that removes what a viewer may not know, for pages, REST, print and export alike."""

from functools import cached_property
from typing import Any

from rules.datatypes import Json
from rules.engine.explain import Explainer
from rules.engine.sheet import Sheet
from rules.engine.terms import Term
from sheets.rights import Access

SECRET_KEYS = ("secrets", "gm_notes")


class Presenter:
    def __init__(self, access: Access, sheet: Sheet | None = None) -> None:
        self.access = access
        self.sheet = sheet or access.character.sheet()
        """Its values count the GM's secrets. Never show its `character`: show `document`."""

    @cached_property
    def conceals(self) -> bool:
        return any(key in self.sheet.character for key in SECRET_KEYS) and not self.access.sees_secrets

    @cached_property
    def document(self) -> Json:
        document = self.sheet.character
        if self.conceals:
            document = _without(document, *SECRET_KEYS)
        if self.access.user is None:
            document = {**document, "inputs": _without(document.get("inputs", {}), *self._prose_keys)}
            for group in ("items", "effects"):
                document[group] = [_without(thing, "notes") for thing in document.get(group, ())]
        return document

    @property
    def _prose_keys(self) -> list[str]:
        return [key for key, input_ in self.sheet.ruleset.inputs.items() if input_.prose]

    @cached_property
    def _explainer(self) -> Explainer:
        return Explainer(self.sheet)

    def terms(self, key: str) -> list[Term]:
        terms = self._explainer.terms(key)
        if not self.conceals or not any(term.secret for term in terms):
            return terms
        unknown: list[Any] = [term.value for term in terms if term.secret and term.applied]
        known = [term for term in terms if not term.secret]
        if not unknown:
            return known
        total = unknown[-1] if isinstance(unknown[-1], str | bool | tuple) else sum(unknown)
        return [*known, Term("Unknown", total)]

    def to_json(self, explain: bool = False) -> Json:
        answer = {**self.sheet.to_json(), "revision": self.access.character.revision}
        if explain:
            answer["explain"] = {key: [term.to_json() for term in self.terms(key)] for key in self.sheet.values}
        return answer


def _without(mapping: Json, *keys: str) -> Json:
    return {key: value for key, value in mapping.items() if key not in keys}
