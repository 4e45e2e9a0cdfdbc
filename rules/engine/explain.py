"""Explains a value, by running its own formula and stacking again with a witness."""

from dataclasses import replace

from rules import limits
from rules.compiled import Rule
from rules.engine.assumptions import Assumptions
from rules.engine.gather import item_bonuses
from rules.engine.reading import STEPS_TO_EXPLAIN, Reading
from rules.engine.sheet import Sheet
from rules.engine.stacking import Offer, stack
from rules.engine.terms import Record, Term
from rules.engine.things import Thing
from rules.engine.wording import describe
from rules.errors import failure
from rules.formula.compiler import tree_of
from rules.formula.syntax import Node


class Explainer:
    def __init__(self, sheet: Sheet) -> None:
        self.sheet, self.ruleset, self.v = sheet, sheet.ruleset, sheet.scope
        self.v.steps_left = limits.SHEET_STEPS
        self._assumptions = Assumptions(self.assumption)
        self._known: dict[str, list[Term]] = {}
        self._assumed: dict[str, str] = {}
        self._idle: dict[str, list[tuple[Offer, str]]] = {}
        """The bonuses of items that are not in use, each with the reason."""
        for item in self.v.things.values():
            if not item["active"] and (bonuses := item_bonuses(item, sheet.character)):
                dormant = item.part.works is not None and not item.part.works(self.v, item)
                for bonus in bonuses:
                    if dormant or not bonus.own:
                        self._idle.setdefault(bonus.target, []).append(((bonus, item), _why_idle(item, dormant)))

    def all(self) -> dict[str, list[Term]]:
        return {key: self.terms(key) for key in self.sheet.values}

    def terms(self, key: str) -> list[Term]:
        if key not in self._known:
            try:
                self._known[key] = self._explain(key) if key in self.sheet.values else []
            except (ArithmeticError, RecursionError) as error:
                raise failure(f"The explanation of “{key}”", error) from error
        return self._known[key]

    def assumption(self, key: str) -> str:
        """Why a value is not wholly the book's, or nothing if it is."""
        if key not in self._assumed:
            marked = (term.assumed for term in self.terms(key) if term.applied and term.assumed and not term.secret)
            self._assumed[key] = next(marked, "")
        return self._assumed[key]

    def _explain(self, key: str) -> list[Term]:
        value, item = self.sheet.locate(key)
        if value is None:
            input_ = self.ruleset.inputs[key]
            chosen = key in self.sheet.character.get("inputs", {})
            return [Term(input_.name, self.v[key], assumed="" if chosen else input_.assumed)]
        rule = self.ruleset.rules[key] if item is None else self.ruleset.item_rules[value.key[5:]]
        self.v.spend(rule.cost)
        at = Reading(self.v, item)
        record = Record(at, self._assumptions, self._formula_terms(rule, at))
        offers = rule.bonuses + self.v.offers.get(key, []) if item is None else self.v.item_offers(item, rule)
        stack(rule, rule.formula(self.v, item), offers, self.v, item, record)
        for offer, reason in self._idle.get(rule.key, []):
            if self._would_reach(offer, item):
                record.skip(offer, reason)
        result = self.v[key] if item is None else item[rule.name]
        if item is not None and rule.name == "hands" and "hands" in item.stored:
            record.replace_all(Term("Grip", result))
        elif override := self.v.overrides.get(key):
            record.replace_all(Term("Override", result, reason=override.get("reason", "")))
        return record.terms

    def _would_reach(self, offer: Offer, item: Thing | None) -> bool:
        bonus, source = offer
        self.v.spend(bonus.cost)
        if item is None or bonus.own:
            return item is None or item is source
        try:
            return bonus.when is None or bool(bonus.when(self.v, item, source))
        except ArithmeticError:  # The sheet never ran it.
            return False

    def _formula_terms(self, rule: Rule, at: Reading) -> list[Term]:
        terms = self._split(tree_of(rule.value.formula), at)
        if rule.value.type in ("number", "dice"):
            telling = [term for term in terms if term.value != 0 or self._says_something(term)]
            terms = telling or ([] if rule.stacks or rule.key in self.v.offers else terms[:1])
        elif rule.is_list:
            terms = [term for term in terms if term.value]
        return [replace(term, assumed=rule.value.assumed) for term in terms] if rule.value.assumed else terms

    def _says_something(self, zero: Term) -> bool:
        """A modifier of +0 is worth its line, and so is a value that something has cancelled."""
        value = self.sheet.locate(zero.key)[0]
        if value is None:
            return not zero.applied or bool(zero.reason)
        inner = self.terms(zero.key)
        return any(term.value != 0 for term in inner) or (value.signed and not value.optional and bool(inner))

    def _split(self, node: Node, at: Reading, label: str = "") -> list[Term]:
        """The terms of a sum. A loop gives one for each member, and an inline value gives its own."""
        self.v.spend(STEPS_TO_EXPLAIN)
        if node.op == "labelled":
            return self._split(node.parts[0], at, node.value)
        if not label and (terms := self._opened(node, at)) is not None:
            return terms
        value, key = at.run(node), at.key_of(node)
        if type(value) is int and value == 0 and node.op in ("literal", "if"):
            return []
        label = label or ("Base" if node.op == "literal" else describe(node, self.ruleset, at.item))
        explained = key in self.sheet.values and key not in self.ruleset.inputs
        return [Term(label, value, assumed=self._assumptions.of(node, at), key=key if explained else "")]

    def _opened(self, node: Node, at: Reading) -> list[Term] | None:
        if node.op == "if":
            terms = self._split(node.parts[1 if at.run(node.parts[0]) else 2], at)
            why = self._assumptions.of(node.parts[0], at) if terms else ""
            return [replace(term, assumed=term.assumed or why) for term in terms] if why else terms
        if node.op == "sum":
            signed = zip(node.value, node.parts, strict=True)
            return [_minus(term) if sign == "-" else term for sign, part in signed for term in self._split(part, at)]
        if node.op == "negative":
            return [_minus(term) for term in self._split(node.parts[0], at)]
        if node.op == "loop" and node.value[0] == "sum":
            return self._members(node, at)
        key = at.key_of(node)
        if key and (inner := self.sheet.locate(key)[0]) and inner.inline:
            self.v.spend(STEPS_TO_EXPLAIN * len(self.terms(key)))
            return [*self.terms(key)] if key in self.sheet.values else None
        return None

    def _members(self, loop: Node, at: Reading) -> list[Term]:
        terms = []
        for member, reading in at.each(loop):
            if value := reading.run(loop.parts[0]):
                number = member.get("number") or member.get("levels")
                label = f"{member['name']} {number}" if number else member["name"]
                terms.append(Term(label, value, assumed=self._assumptions.of(loop.parts[0], reading)))
        return terms


def _minus(term: Term) -> Term:
    return replace(term, value=-term.value)


def _why_idle(item: Thing, dormant: bool) -> str:
    if dormant and item.part.kind:
        return f"Only {item.part.kind.works_only or 'while it works'}"
    return f"Only while it is {' or '.join(item.part.active) or 'in use'}" if item["quantity"] else "None are left"
