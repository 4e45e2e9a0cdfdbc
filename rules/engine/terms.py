"""The terms of an explanation, and the witness that writes down those of a value's modifiers."""

from dataclasses import dataclass, replace
from typing import Any

from rules.datatypes import Json, to_json, to_text
from rules.engine.assumptions import Assumptions
from rules.engine.reading import STEPS_TO_EXPLAIN, Reading
from rules.engine.stacking import Offer
from rules.formula.compiler import tree_of
from rules.numbers import Fraction
from rules.schema.numbers import Step

_OPERATIONS = {"add": "", "multiply": "× {}", "at_least": "At least {}", "at_most": "At most {}", "set": "Set to {}"}


@dataclass(slots=True)
class Term:
    """For numbers and dice, the applied terms add up to the value."""

    label: str
    value: Any
    applied: bool = True
    reason: str = ""
    """Why it did not count, or how it did."""
    assumed: str = ""
    key: str = ""
    """The value that it stands for, if that has an explanation of its own."""
    secret: bool = False
    """Whether it comes from a GM's secret. No other term names it."""

    def to_json(self) -> Json:
        term = {"label": self.label, "value": to_json(self.value), "applied": self.applied}
        extras = {"reason": self.reason, "assumption": self.assumed, "key": self.key}
        return {**term, "assumed": bool(self.assumed), **{key: text for key, text in extras.items() if text}}


@dataclass
class Record:
    """The witness of one value's stacking. It starts with the terms of the value's formula."""

    at: Reading
    assumptions: Assumptions
    terms: list[Term]

    def counted(self, offer: Offer, amount: Any, before: Any, after: Any) -> None:
        bonus = offer[0]
        how = _OPERATIONS[bonus.operation].format(to_text(amount))
        if bonus.operation == "set":
            self.replace_all(self._term(offer, amount))
        elif bonus.operation == "add":
            if amount or (bonus.formula is None and offer[1] is not None):
                self.terms.append(self._term(offer, amount))
        elif after != before:
            self._move(self._term(offer, after, reason=how), before)
        elif offer[1] is not None:  # A rule's own floor or cap is worth a line only where it binds.
            self.terms.append(self._term(offer, amount, False, f"{how}, which changes nothing"))

    def outdone(self, offer: Offer, amount: Any, winner: Offer) -> None:
        bonus = offer[0]
        rival = "another" if winner[0].secret else _label(winner)
        if bonus.operation != "add":
            how = _OPERATIONS[bonus.operation].format(to_text(amount))
            self.terms.append(self._term(offer, amount, False, f"{how}, which gives way to {rival}"))
        elif amount:
            self.terms.append(self._term(offer, amount, False, f"Does not stack with {rival}, also {bonus.type}"))

    def unmet(self, offer: Offer) -> None:
        """A bonus whose condition fails is listed if it says what the condition is, or its source is the player's."""
        bonus, source = offer
        if source is None or source.stored or self.at.v.has(source.part.ref):
            if only := bonus.modifier.get("only"):
                self.skip(offer, f"Only {only}")
            elif source is not None and self.at.item is None:
                self.skip(offer, "Its condition is not met")

    def stepped(self, step: Step, before: Any, after: Any) -> None:
        if after != before:
            at = replace(self.at, total=before)
            assumed = self.assumptions.of(tree_of(step.formula), at) or self.assumptions.of(tree_of(step.when), at)
            self._move(Term(step.label, after, assumed=step.assumed or assumed), before)

    def skip(self, offer: Offer, reason: str) -> None:
        bonus, source = offer
        self.at.v.spend(STEPS_TO_EXPLAIN)
        try:
            amount = replace(self.at, this=source).run(tree_of(bonus.source))
        except ArithmeticError:  # Its condition may be what guards it.
            return
        if amount or bonus.operation != "add":
            how = _OPERATIONS[bonus.operation].format(to_text(amount))
            reason = f"{how}. {reason}" if how else reason
            self.terms.append(Term(_label(offer), amount, False, reason, bonus.assumed, secret=bonus.secret))

    def replace_all(self, winner: Term) -> None:
        self.at.v.spend(STEPS_TO_EXPLAIN * len(self.terms))
        reason = f"Replaced by {'another' if winner.secret else winner.label}"
        kept = [term for term in self.terms if term.value or term.label != "Base"]
        self.terms = [replace(term, applied=False, reason=reason) if term.applied else term for term in kept]
        self.terms.append(winner)

    def _move(self, term: Term, before: Any) -> None:
        """Lists a change of the total as the difference that it makes, where that is a number."""
        if type(before) in (int, Fraction) and type(term.value) in (int, Fraction):
            self.terms.append(replace(term, value=term.value - before))
        else:
            self.replace_all(term)

    def _term(self, offer: Offer, amount: Any, applied: bool = True, reason: str = "") -> Term:
        bonus, source = offer
        at = replace(self.at, this=source)
        assumed = (
            bonus.assumed
            or self.assumptions.of(tree_of(bonus.source), at)
            or self.assumptions.of(tree_of(bonus.modifier.get("when", True)), at)
            or (at.v.assumed_grants.get(source.part.ref, "") if source is not None else "")
        )
        return Term(_label(offer), amount, applied, reason, assumed, secret=bonus.secret)


def _label(offer: Offer) -> str:
    bonus, source = offer
    return bonus.label or (source["name"] if source is not None else "")
