"""How modifiers combine. Values and their explanations both come through here."""

from typing import TYPE_CHECKING, Any, Protocol

from rules.compiled import Bonus, Rule
from rules.dice import Dice, mean
from rules.formula.functions import multiply, words
from rules.schema.numbers import Step

if TYPE_CHECKING:
    from rules.engine.scope import Scope, Thing

Offer = tuple[Bonus, "Thing | None"]
"""A bonus, and the item, effect or entry that it comes from."""
_Waiting = list[tuple[Any, Offer]]


class Witness(Protocol):
    """Told what happens to each bonus, when an explanation is wanted."""

    def counted(self, offer: Offer, amount: Any, before: Any, after: Any) -> None: ...
    def outdone(self, offer: Offer, amount: Any, winner: Offer) -> None: ...
    def unmet(self, offer: Offer) -> None: ...
    def stepped(self, step: Step, before: Any, after: Any) -> None: ...


def stack(
    rule: Rule,
    total: Any,
    offers: list[Offer],
    v: "Scope",
    item: "Thing | None",
    witness: Witness | None = None,
) -> Any:
    waiting: dict[Any, _Waiting] = {}
    for offer in offers:
        bonus, source = offer
        if bonus.when is not None and not bonus.when(v, item, source):
            if witness:
                witness.unmet(offer)
            continue
        amount = bonus.amount if bonus.formula is None else bonus.formula(v, item, source)
        if bonus.operation != "add":
            waiting.setdefault(bonus.operation, []).append((amount, offer))
        elif bonus.type is not None and type(total) is not tuple:
            waiting.setdefault((bonus.type, mean(amount) < 0), []).append((amount, offer))
        elif type(amount) is int:
            if witness:
                witness.counted(offer, amount, total, total + amount)
            total += amount
        else:
            waiting.setdefault("add", []).append((amount, offer))
    return _settle(rule, total, waiting, v, item, witness) if waiting or rule.steps else total


def _settle(
    rule: Rule,
    total: Any,
    waiting: dict[Any, _Waiting],
    v: "Scope",
    item: "Thing | None",
    witness: Witness | None,
) -> Any:
    """Applies the bonuses whose order matters, in an order that does not depend on the character's lists."""
    adds = waiting.get("add", [])
    for group, rivals in waiting.items():
        if type(group) is tuple:
            adds.append(_best(rivals, witness, lowest=group[1]))
    if type(total) is tuple or rule.value.type == "dice":
        adds.sort(key=_rank)
    for amount, offer in adds:
        before, total = total, words(total, amount) if type(total) is tuple else total + amount
        if witness:
            witness.counted(offer, amount, before, total)
    for amount, offer in waiting.get("multiply", ()):
        before, total = total, multiply(total, amount)
        if witness:
            witness.counted(offer, amount, before, total)
    for step, when, formula in rule.steps:
        if when(v, item, None, total):
            before, total = total, formula(v, item, None, total)
            if witness:
                witness.stepped(step, before, total)
    for operation, choose in (("at_least", max), ("at_most", min), ("set", None)):
        if operation in waiting:
            amount, offer = _best(waiting[operation], witness, lowest=operation == "at_most")
            before, total = total, choose(total, amount) if choose else amount
            if witness:
                witness.counted(offer, amount, before, total)
    return total


def _best(rivals: _Waiting, witness: Witness | None, lowest: bool) -> tuple[Any, Offer]:
    if len(rivals) == 1:
        return rivals[0]
    best = (min if lowest else max)(rivals, key=_rank)
    if witness:
        for rival in rivals:
            if rival is not best:
                witness.outdone(rival[1], rival[0], best[1])
    return best


def _rank(rival: tuple[Any, Offer]) -> tuple[Any, str]:
    amount = rival[0]
    if isinstance(amount, str | tuple):
        return 0, str(amount)
    return (amount.mean, str(amount)) if type(amount) is Dice else (amount, "")
