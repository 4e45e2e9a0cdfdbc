"""Makes the changes that a mechanic asks for, on the drafts of those involved."""

from collections.abc import Iterable, Sequence
from copy import deepcopy

from combat.mechanics.base import Consequence
from rules.play import actions, effects, inventory
from rules.play.draft import Draft


def apply_consequences(
    consequences: Iterable[Consequence], attacker: Draft | None, targets: Sequence[Draft | None]
) -> None:
    """Changes the drafts in place. None stands for someone who is not kept, such as a typed defense."""
    for consequence in consequences:
        if draft := attacker if consequence.who == "attacker" else targets[consequence.who]:
            _apply(consequence, draft)


def _apply(change: Consequence, draft: Draft) -> None:
    match change.kind:
        case "action":
            actions.perform(draft, change.key, change.data, change.item)
        case "adjust":
            draft.adjust(change.key, change.data["by"])
        case "field":
            _change_field(change, draft)
        case "effect":
            effects.add_effect(draft, deepcopy(dict(change.data)))
        case "end-effect":
            had = draft.character.get("effects", ())
            effects.remove_effects(draft, [effect for effect in had if effect.get("entry") == change.key])
        case "take":
            inventory.remove(draft, draft.item(change.item), change.data["quantity"])
        case "drop":
            _drop(change, draft)


def _drop(change: Consequence, draft: Draft) -> None:
    """What stays in the hand keeps the stack's id, so that the same attack can be made again."""
    item, quantity = draft.item(change.item), change.data.get("quantity", 1)
    if quantity < item.get("quantity", 1):
        item = inventory.split(draft, item, quantity)
    item.pop("state", None)
    item.pop("hands", None)


def _change_field(change: Consequence, draft: Draft) -> None:
    item = inventory.one_of(draft, draft.item(change.item))
    thing = draft.sheet().scope.things[change.item]
    value = change.data["to"] if "to" in change.data else thing.base[change.key] + change.data["by"]
    draft.set_field(item, change.key, None if value == thing.part.base[change.key] else value)
