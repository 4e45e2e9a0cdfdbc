"""Small attackers and targets of Novence Eternal."""

from copy import deepcopy
from itertools import count

from combat.attacks import build_attack
from combat.consequences import apply_consequences
from combat.mechanics import protection_class as mechanic
from rules.offline import sheet_of
from rules.play.draft import Draft
from tests.combat.brute_force import resolve_with

RULESET = "novence-eternal"
AC_12 = {"ac": {"value": 12}, "hp.max": {"value": 100}}


def character(*items, **more):
    return sheet_of({"format": 1, "ruleset": RULESET, "name": "Ayla", "items": list(items), **more})


def held(entry, item_id="w", hands=None, **fields):
    return {
        "id": item_id,
        "entry": entry,
        "state": "held",
        "set": {"trained": True, **fields},
        **({"hands": hands} if hands else {}),
    }


def attacker(entry="mace", *others, more=None, **fields):
    """Has no bonus to hit, so that the d20 is the to-hit, and deals 20 unless told otherwise."""
    weapon = held(entry, **{"damage": 20, **fields})
    return character(weapon, *others, overrides={"proficiency": {"value": 0}}, **(more or {}))


def target(*items, tier=1, resistance=50, pc=5, effects=(), **fields):
    types = ("bludgeoning", "piercing", "slashing", "kinetic")
    listed = {f"{key}.{t}": n for t in types for key, n in (("vulnerability", tier), ("resistance", resistance))}
    armor = {
        "id": "armor",
        "entry": "light-armor",
        "state": "worn",
        "set": {"pc": pc, "trained": True, **listed, **fields},
    }
    return character(armor, *items, overrides=AC_12, effects=[{"entry": e} for e in effects], name="Borrun")


def bare(*items, **more):
    return target(*items, pc=0, resistance=0, **more)


def attack(source, *targets, **options):
    return build_attack(source, "w", targets, options)


def resolved(source, victim, *faces, **options):
    return resolve_with(mechanic, attack(source, victim, **options), *faces)


def applied(source, victim, *faces, **options):
    """The attacker's and the target's values after the attack."""
    ids = (f"new-{n}" for n in count())
    drafts = [Draft(s.ruleset, deepcopy(s.character), None, ids.__next__) for s in (source, victim)]
    apply_consequences(resolved(source, victim, *faces, **options).consequences, drafts[0], drafts[1:])
    return [sheet_of(draft.character) for draft in drafts]
