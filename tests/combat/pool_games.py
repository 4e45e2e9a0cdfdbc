"""Small characters of the two games that roll pools."""

from copy import deepcopy

from combat.consequences import apply_consequences
from rules.offline import sheet_of
from rules.play.actions import perform
from rules.play.draft import Draft

DEAN = {"physical.base": 3, "mental.base": 2, "social.base": 2, "skill.close-combat.ranks": 4, "skill.stealth.ranks": 1}
ORU = {"str.base": 3, "dex.base": 4, "con.base": 2, "int.base": 3, "will.base": 2, "skill.melee.ranks": 2}


def item(entry, state="held", id="w", **more):
    return {"id": id, "entry": entry, "state": state, **more}


def _sheet(ruleset, name, items, inputs, effects, overrides, more):
    return sheet_of(
        {
            "format": 1,
            "ruleset": ruleset,
            "name": name,
            "inputs": inputs,
            "items": list(items),
            "effects": [{"entry": effect} if isinstance(effect, str) else effect for effect in effects],
            "overrides": {key: {"value": value} for key, value in dict(overrides).items()},
            **more,
        }
    )


def dean(*items, inputs=(), effects=(), overrides=(), **more):
    return _sheet("etherole", "Dean", items, DEAN | dict(inputs), effects, overrides, more)


def oru(*items, race="human", inputs=(), effects=(), overrides=(), **more):
    more = {"picks": {"race": [race]}, **more}
    return _sheet("brilliance-and-shadow", "Oru", items, ORU | dict(inputs), effects, overrides, more)


def homebrew(kind, key, **data):
    row = {"kind": kind, "key": key, "data": {"extends": True, **data}}
    return [{"key": "house", "name": "House rules", "entries": [row]}]


def draft_of(sheet):
    return Draft(sheet.ruleset, deepcopy(sheet.character), roll=None, new_id=iter("abcdefgh").__next__)


def acted(sheet, action, item_id="", **params):
    draft = draft_of(sheet)
    perform(draft, action, params, item_id)
    return sheet_of(draft.character)


def applied(attack, result):
    """The attacker's sheet and the target's, afterwards."""
    attacker, target = draft_of(attack.attacker), draft_of(attack.target)
    apply_consequences(result.consequences, attacker, [target])
    return sheet_of(attacker.character), sheet_of(target.character)


def warned(sheet):
    return [warning.key for warning in sheet.warnings]
