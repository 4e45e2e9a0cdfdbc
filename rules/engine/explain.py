"""Explains a value, by running its own formula and stacking again with a witness."""

from dataclasses import dataclass, field, replace
from functools import lru_cache
from typing import Any

from rules import limits
from rules.compiled import Bonus, Rule
from rules.datatypes import Json, to_json, to_text
from rules.engine.gather import item_bonuses
from rules.engine.scope import Thing
from rules.engine.sheet import Sheet
from rules.engine.stacking import Offer, stack
from rules.engine.wording import describe
from rules.formula.compiler import compile_tree, tree_of
from rules.formula.syntax import Node
from rules.schema.numbers import Step

_compiled = lru_cache(maxsize=4096)(lambda tree, _types: compile_tree(tree))
_OPERATIONS = {"multiply": "× {}", "at_least": "at least {}", "at_most": "at most {}", "set": "set to {}"}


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

    def to_json(self) -> Json:
        term = {"label": self.label, "value": to_json(self.value), "applied": self.applied}
        extras = {"reason": self.reason, "assumption": self.assumed, "key": self.key}
        return {**term, "assumed": bool(self.assumed), **{key: text for key, text in extras.items() if text}}


class Explainer:
    def __init__(self, sheet: Sheet) -> None:
        self.sheet, self.ruleset, self.v = sheet, sheet.ruleset, sheet.scope
        self._known: dict[str, list[Term]] = {}
        self._idle: dict[str, list[Offer]] = {}
        for item in self.v.things.values():
            for bonus in () if item["active"] else item_bonuses(item):
                if not bonus.own:
                    self._idle.setdefault(bonus.target, []).append((bonus, item))

    def all(self) -> dict[str, list[Term]]:
        return {key: self.terms(key) for key in self.sheet.values}

    def terms(self, key: str) -> list[Term]:
        if key not in self._known:
            self.v.steps_left = limits.SHEET_STEPS
            self._known[key] = self._explain(key) if key in self.sheet.values else []
        return self._known[key]

    def assumption(self, key: str) -> str:
        return next((term.assumed for term in self.terms(key) if term.applied and term.assumed), "")

    def _explain(self, key: str) -> list[Term]:
        value, item = self.sheet.locate(key)
        if value is None:
            input_ = self.ruleset.inputs[key]
            chosen = key in self.sheet.character.get("inputs", {}) and not input_.option
            return [Term(input_.name, self.v[key], assumed="" if chosen else input_.assumed)]
        rule = self.ruleset.rules[key] if item is None else self.ruleset.item_rules[value.key[5:]]
        record = _Record(self, item, self._formula_terms(rule, item))
        offers = rule.bonuses + self.v.offers.get(key, []) if item is None else self.v.item_offers(item, rule)
        stack(rule, rule.formula(self.v, item), offers, self.v, item, record)
        for bonus, source in self._idle.get(rule.key, []):
            if source is not None and (item is None or bonus.when is None or bonus.when(self.v, item, source)):
                states = " or ".join(source.part.active) or "in use"
                record.skip((bonus, source), f"Counts only while it is {states}")
        if override := self.v.overrides.get(key):
            result = self.v[key] if item is None else item[rule.name]
            record.replace_all(Term("Override", result, reason=override.get("reason", "")))
        return record.terms

    def _formula_terms(self, rule: Rule, item: Thing | None) -> list[Term]:
        terms = self._split(tree_of(rule.value.formula), item, rule)
        if rule.value.assumed:
            terms = [replace(term, assumed=rule.value.assumed) for term in terms]
        return terms

    def _split(self, node: Node, item: Thing | None, rule: Rule, label: str = "") -> list[Term]:
        """The terms of a sum. A loop gives one for each member, and an inline value gives its own."""
        if node.op == "labelled":
            return self._split(node.parts[0], item, rule, node.value)
        if node.op == "if" and not label:
            branch = node.parts[1 if self.run(node.parts[0], item) else 2]
            why = self.assumed(node.parts[0], item)
            terms = self._split(branch, item, rule)
            blank = branch.op == "literal" and branch.value == 0 and rule.value.type in ("number", "dice")
            return [] if blank else [replace(term, assumed=term.assumed or why) for term in terms]
        if node.op == "sum" and not label:
            return [
                replace(term, value=-term.value) if sign == "-" else term
                for sign, part in zip(node.value, node.parts, strict=True)
                for term in self._split(part, item, rule)
            ]
        if node.op == "loop" and node.value[0] == "sum" and not label:
            return self._members(node, item)
        key = self.key_of(node, item)
        if key and not label and (inner := self.sheet.locate(key)[0]) and inner.inline:
            return list(self.terms(key))
        value = self.run(node, item)
        if node.op == "if" and value == 0 and rule.value.type in ("number", "dice"):
            return []
        if node.op == "literal" and value == 0 and type(value) is int and not label:
            return []
        label = label or ("Base" if node.op == "literal" else describe(node, self.ruleset, item))
        return [Term(label, value, assumed=self.assumed(node, item), key=key if key in self.sheet.values else "")]

    def _members(self, loop: Node, item: Thing | None) -> list[Term]:
        variable = loop.value[1]
        body, condition = (_renamed(part, variable) for part in loop.parts[:2])
        terms = []
        for member in self._collection(loop, item):
            if self.run(condition, item, member) and (value := self.run(body, item, member)):
                number = member.get("number") or member.get("levels")
                label = f"{member['name']} {number}" if number else member["name"]
                terms.append(Term(label, value, assumed=self.assumed(body, item, member)))
        return terms

    def _collection(self, loop: Node, item: Thing | None, this: Thing | None = None) -> list[Thing]:
        head, _, part = loop.value[2].partition(".")
        owner = this if head == "this" else item
        return [] if part and owner is None else self.v.each(part or head, 0, owner if part else None)

    def run(self, node: Node, item: Thing | None, this: Thing | None = None) -> Any:
        types = tuple(type(each.value) for each in node.walk())
        return _compiled(node, types)(self.v, item, this)

    def key_of(self, node: Node, item: Thing | None, this: Thing | None = None) -> str:
        if node.op != "name":
            return ""
        head, _, name = node.value.partition(".")
        if head not in ("item", "this"):
            return node.value if node.value in self.ruleset.values else ""
        subject = item if head == "item" else this
        return f"item.{subject['id']}.{name}" if subject is not None and name in subject.part.rules else ""

    def assumed(self, node: Node, item: Thing | None, this: Thing | None = None) -> str:
        """The first assumption that a part of a formula rests on."""
        if node.op == "name":
            if key := self.key_of(node, item, this):
                return self.assumption(key)
            head, _, name = node.value.partition(".")
            subject = {"item": item, "base": item, "this": this}.get(head)
            if subject is not None:
                return self._assumed_field(subject, name)
            return self.assumption(node.value) if node.value in self.ruleset.inputs else ""
        if node.op == "loop":
            body = _renamed(node.parts[0], node.value[1])
            members = self._collection(node, item, this) if _is_simple(node) else []
            condition = _renamed(node.parts[1], node.value[1])
            counted = (member for member in members if self.run(condition, item, member))
            return next(filter(None, (self.assumed(body, item, member) for member in counted)), "")
        parts = node.parts
        if node.op == "call" and node.value == "lookup":
            return self.ruleset.columns[parts[0].value].table.assumed or self.assumed(parts[1], item, this)
        if node.op == "call" and node.value in ("has", "levels", "picked"):
            return self.v.assumed_grants.get(parts[0].value, "")
        if node.op == "if" and not any(each.value == "total" for each in parts[0].walk()):
            parts = (parts[0], parts[1 if self.run(parts[0], item, this) else 2])
        return next(filter(None, (self.assumed(part, item, this) for part in parts)), "")

    def _assumed_field(self, thing: Thing, name: str) -> str:
        entry = thing.part.entry
        if name == "load":
            name = "weight"
        if name not in self.ruleset.fields or (thing.stored and name in thing.stored.get("set", ())):
            return ""
        if name in entry.assumed_fields:
            return entry.assumed_fields[name]
        return entry.assumed if entry.fields.get(name) is not None else self.ruleset.fields[name].assumed


@dataclass
class _Record:
    """The witness of one value's stacking."""

    explainer: Explainer
    item: Thing | None
    terms: list[Term] = field(default_factory=list)

    def counted(self, offer: Offer, amount: Any, before: Any, after: Any) -> None:
        operation = offer[0].operation
        if operation == "set":
            self.replace_all(self._term(offer, amount))
        elif operation == "add":
            if amount or offer[0].formula is None:
                self.terms.append(self._term(offer, amount))
        elif after == before:
            how = _OPERATIONS[operation].format(to_text(amount))
            self.terms.append(self._term(offer, amount, False, f"{how.capitalize()}, which changes nothing"))
        else:
            self._move(self._term(offer, after, reason=_OPERATIONS[operation].format(to_text(amount))), before)

    def outdone(self, offer: Offer, amount: Any, winner: Offer) -> None:
        rival = "another" if winner[0].secret else _label(winner)
        same = f"Does not stack with {rival}, which is also {offer[0].type}" if offer[0].type else ""
        self.terms.append(self._term(offer, amount, False, same or f"Gives way to {rival}"))

    def unmet(self, offer: Offer) -> None:
        """A bonus whose condition fails is listed if it says what the condition is."""
        bonus, source = offer
        present = source is None or not source.part.key or self.explainer.v.has(source.part.ref)
        if present and (only := bonus.modifier.get("only")):
            self.skip(offer, f"Only {only}")
        elif present and source is not None and self.item is None:
            self.skip(offer, "Its condition is not met")

    def stepped(self, step: Step, before: Any, after: Any) -> None:
        if after != before:
            assumed = step.assumed or self.explainer.assumed(tree_of(step.formula), self.item)
            self._move(Term(step.label, after, assumed=assumed), before)

    def skip(self, offer: Offer, reason: str) -> None:
        bonus, source = offer
        try:
            amount = bonus.amount if bonus.formula is None else bonus.formula(self.explainer.v, self.item, source)
        except ArithmeticError:  # Its condition may be what guards it.
            amount = 0
        if amount or bonus.operation != "add":
            self.terms.append(Term(_label(offer), amount, False, reason, secret=bonus.secret))

    def replace_all(self, winner: Term) -> None:
        reason = f"Replaced by {'another' if winner.secret else winner.label}"
        self.terms = [replace(term, applied=False, reason=reason) if term.applied else term for term in self.terms]
        self.terms.append(winner)

    def _move(self, term: Term, before: Any) -> None:
        """Lists a change of the total as the difference that it makes, where that is a number."""
        if all(hasattr(total, "denominator") and type(total) is not bool for total in (before, term.value)):
            self.terms.append(replace(term, value=term.value - before))
        else:
            self.replace_all(term)

    def _term(self, offer: Offer, amount: Any, applied: bool = True, reason: str = "") -> Term:
        bonus, source = offer
        assumed = bonus.modifier.get("assumed") or self.explainer.assumed(tree_of(bonus.source), self.item, source)
        if not assumed and source is not None and _is_printed(bonus, source):
            assumed = source.part.entry.assumed or self.explainer.v.assumed_grants.get(source.part.ref, "")
        return Term(_label(offer), amount, applied, reason, assumed, secret=bonus.secret)


def _label(offer: Offer) -> str:
    bonus, source = offer
    return bonus.label or (source["name"] if source is not None else "")


def _is_printed(bonus: Bonus, source: Thing) -> bool:
    """Whether a bonus is the entry's own, and not one that a player typed."""
    return not source.stored or (bonus.formula is None and bonus in source.part.bonuses)


def _is_simple(loop: Node) -> bool:
    """Whether a loop's member can stand in for `this`, because the loop does not read that too."""
    return not any(node.op == "name" and node.value.startswith("this.") for node in loop.walk())


def _renamed(node: Node, variable: str) -> Node:
    """A loop's body with its member called `this`, so that it can run for one member."""
    value = node.value
    if node.op == "name" and value.startswith(variable + "."):
        value = "this" + value.removeprefix(variable)
    elif node.op == "loop" and value[1] == variable:
        return node
    elif node.op == "loop" and value[2].startswith(variable + "."):
        value = (*value[:2], "this" + value[2].removeprefix(variable))
    return replace(node, value=value, parts=tuple(_renamed(part, variable) for part in node.parts))
