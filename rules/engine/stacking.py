"""How modifiers combine. Values and their explanations both come through here."""

from typing import TYPE_CHECKING, Any, Protocol

from rules.compiled import ADD, AT_LEAST, AT_MOST, MULTIPLY, STEPS, TYPED, Bonus, Rule
from rules.dice import mean
from rules.formula.functions import add_up, multiply, rank, words
from rules.schema.numbers import Step

if TYPE_CHECKING:
    from rules.engine.scope import Scope
    from rules.engine.things import Thing

Offer = tuple[Bonus, "Thing | None"]
"""A bonus, and the item, effect or entry that it comes from."""
_Rival = tuple[Any, Offer]


class Witness(Protocol):
    """Told what happens to each bonus, when an explanation is wanted."""

    def counted(self, offer: Offer, amount: Any, before: Any, after: Any) -> None: ...
    def outdone(self, offer: Offer, amount: Any, winner: Offer) -> None: ...
    def unmet(self, offer: Offer) -> None: ...
    def stepped(self, step: Step, before: Any, after: Any) -> None: ...


def stack(
    rule: Rule, total: Any, offers: list[Offer], v: "Scope", item: "Thing | None", witness: Witness | None = None
) -> Any:
    """Whole untyped bonuses count at once. The rest wait in groups, which are applied in a fixed order."""
    waiting: dict[tuple[int, str, bool], list[_Rival]] = {(STEPS, "", False): []} if rule.steps else {}
    for offer in offers:
        bonus, source = offer
        if bonus.when is not None and not bonus.when(v, item, source):
            if witness:
                witness.unmet(offer)
            continue
        amount, group = bonus.amount, bonus.group
        if bonus.formula is not None:
            amount = bonus.formula(v, item, source)
        if type(amount) is int and group[0] == ADD:
            if witness:
                witness.counted(offer, amount, total, total + amount)
            total += amount
            continue
        if group[0] == TYPED:
            if rule.is_list:
                group = ADD, "", False
            elif (amount if type(amount) is int else mean(amount)) < 0:
                group = TYPED, group[1], True
        if group in waiting:
            waiting[group].append((amount, offer))
        else:
            waiting[group] = [(amount, offer)]

    if not waiting:
        return total
    for group in sorted(waiting) if len(waiting) > 1 else waiting:
        stage, rivals = group[0], waiting[group]
        if stage == STEPS:
            total = _step(rule, total, v, item, witness)
            continue
        if len(rivals) > 1:
            rivals = _contest(rivals, stage, group[2] or stage == AT_MOST, witness)
        for amount, offer in rivals:
            before = total
            if stage <= TYPED:
                total = total + amount if type(amount) is int else _added(rule, total, amount)
            elif stage == MULTIPLY:
                total = multiply(total, amount)
            else:
                total = max(total, amount) if stage == AT_LEAST else min(total, amount) if stage == AT_MOST else amount
            if witness:
                witness.counted(offer, amount, before, total)
    return total


def _added(rule: Rule, total: Any, amount: Any) -> Any:
    return words(total, amount) if rule.is_list else add_up([total, amount])


def _step(rule: Rule, total: Any, v: "Scope", item: "Thing | None", witness: Witness | None) -> Any:
    for step, when, formula in rule.steps:
        before = words(total) if rule.is_list else total
        if when(v, item, None, before):
            total = formula(v, item, None, before)
            if witness:
                witness.stepped(step, before, total)
    return total


def _contest(rivals: list[_Rival], stage: int, lowest: bool, witness: Witness | None) -> list[_Rival]:
    """Those of a group that count: every untyped `add` and `multiply`, and otherwise the strongest."""
    ranked = sorted(rivals, key=lambda rival: rank(rival[0]), reverse=stage != ADD and not lowest)
    if stage in (ADD, MULTIPLY):
        return ranked
    if witness:
        for amount, offer in ranked[1:]:
            witness.outdone(offer, amount, ranked[0][1])
    return ranked[:1]
