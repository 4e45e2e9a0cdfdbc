"""Small characters of S0urce C0de."""

from copy import deepcopy
from itertools import count

from combat.mechanics.base import total_of
from rules.offline import sheet_of
from rules.play.actions import perform
from rules.play.draft import Draft
from tests.combat.brute_force import Scripted

SCORES = {"str": 18, "acc": 20, "int": 14, "cha": 12, "psi": 12, "con": 20, "dex": 18, "dur": 24}


def kessa(*items, levels=("vanguard",), race="human", picks=(), inputs=(), effects=(), **more):
    """At first level: +4 Strength and Dexterity, +7 with firearms, TD 17 and 13 hit points."""
    return sheet_of(
        {
            "format": 1,
            "ruleset": "source-code-lite",
            "name": "Kessa",
            "inputs": {f"{ability}.base": score for ability, score in SCORES.items()} | dict(inputs),
            "picks": {"race": [race], **dict(picks)},
            "levels": [{"entry": level} for level in levels],
            "items": list(items),
            "effects": [{"entry": effect} if isinstance(effect, str) else effect for effect in effects],
            **more,
        }
    )


def played(sheet, action, item_id="", dice=(), **params):
    """The sheet after an action that must use exactly these dice, and what the action said."""
    roll, taken = Scripted(*dice), str(sheet.character)
    ids = (name for number in count() if (name := f"new{number}") not in taken)
    draft = Draft(sheet.ruleset, deepcopy(sheet.character), lambda amount: total_of(amount, roll, action), ids.__next__)
    perform(draft, action, params, item_id)
    assert not roll.left, f"The faces {roll.left} were never asked for"
    return sheet_of(draft.character), " ".join(draft.said)


def after(sheet, action, item_id="", dice=(), **params):
    return played(sheet, action, item_id, dice, **params)[0]


def lasting(sheet):
    """Each listed effect or cooldown, with its seconds."""
    return {e.get("entry") or e["name"]: e.get("seconds") for e in sheet.character.get("effects", ())}


def stock(sheet):
    return {item["entry"]: item.get("quantity", 1) for item in sheet.character["items"]}
