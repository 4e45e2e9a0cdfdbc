"""Builds an attack from what a user chose, and resolves it. The rules are the mechanic's."""

import pkgutil
import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cache
from importlib import import_module
from inspect import isfunction
from types import SimpleNamespace
from typing import Any, cast

from combat import mechanics
from combat.mechanics.base import Attack, Mechanic, Option, Result, Roller
from rules.checks.characters import check_character
from rules.datatypes import Json
from rules.engine.sheet import Sheet, evaluate
from rules.errors import Refused, failure, unknown
from rules.ruleset import Ruleset
from rules.schema.character import FORMAT

_TRUTHS = {"true": True, "yes": True, "on": True, "1": True, "false": False, "no": False, "off": False, "0": False}
_PLACES = 12


def mechanic_of(ruleset: Ruleset) -> Mechanic:
    if not ruleset.about.mechanic:
        raise Refused(f"{ruleset.name} has no attack mechanic.")
    return _mechanic_named(ruleset.about.mechanic)


@cache
def _mechanic_named(name: str) -> Mechanic:
    known = {each.name.replace("_", "-"): each.name for each in pkgutil.iter_modules(mechanics.__path__) if each.ispkg}
    if name not in known:
        raise unknown("attack mechanic", name, known)
    package = vars(import_module(f"{mechanics.__name__}.{known[name]}"))
    members = {key: _refusing(member, name) if isfunction(member) else member for key, member in package.items()}
    return cast(Mechanic, SimpleNamespace(**members))


def _refusing(function: Callable[..., Any], mechanic: str) -> Callable[..., Any]:
    """A ruleset can lack what its mechanic reads, and a sheet's dice can pass the limits once they are doubled."""

    def run(*arguments: Any) -> Any:
        try:
            return function(*arguments)
        except KeyError as error:
            raise Refused(f"The attack mechanic “{mechanic}” needs {error}, which this ruleset lacks.") from error
        except ArithmeticError as error:
            raise failure("This attack", error) from error

    return run


def build_attack(
    attacker: Sheet, weapon: str, targets: Sequence[Sheet], given: Mapping[str, Any] | None = None
) -> Attack:
    mechanic = mechanic_of(attacker.ruleset)
    if weapon not in (weapons := mechanic.weapons(attacker)):
        known = ", ".join(weapons) or "none"
        raise Refused(f"{attacker.character['name']} has no weapon “{weapon[:80]}”. There are: {known}.", "weapon")
    if not targets:
        raise Refused("Choose a target.", "target")
    if len(targets) > 1 and not mechanic.SEVERAL_TARGETS:
        raise Refused(f"In {attacker.ruleset.name}, an attack has one target.", "targets")
    for target in targets:
        if target.ruleset.key != attacker.ruleset.key:
            raise Refused(f"{target.character['name']} is not a character of {attacker.ruleset.name}.", "target")
    return Attack(attacker, weapon, tuple(targets), checked_options(mechanic.options(attacker, weapon), given or {}))


def checked_options(options: Iterable[Option], given: Mapping[str, Any]) -> dict[str, Any]:
    """A value for every option. Each can be given as itself or as text; a blank one takes its default."""
    known = {option.key: option for option in options}
    for key in given:
        if key not in known:
            raise Refused(f"There is no option “{key[:80]}” here. There are: {', '.join(known) or 'none'}.", key[:80])
    return {key: _checked(option, given.get(key)) for key, option in known.items()}


def _checked(option: Option, given: Any) -> Any:
    text = "" if given is None else str(given).strip()
    if not text:
        return option.default
    if option.choices and text not in (choices := [choice for choice, _ in option.choices]):
        raise Refused(f"{option.label} must be one of: {', '.join(filter(None, choices))}.", option.key)
    if isinstance(option.default, str):
        return text
    if isinstance(option.default, bool):
        if text.lower() not in _TRUTHS:
            raise Refused(f"{option.label} must be true or false.", option.key)
        return _TRUTHS[text.lower()]
    text = text.replace("−", "-")
    if not re.fullmatch(r"[+-]?[0-9]{1,15}", text) or not option.least <= int(text) <= option.most:
        raise Refused(f"{option.label} must be a whole number from {option.least:,} to {option.most:,}.", option.key)
    return int(text)


def quick_override(value: object) -> Json:
    return {"value": value, "reason": "A quick number"}


def quick_character(ruleset: Ruleset, numbers: Mapping[str, Any], name: str = "The target") -> Json:
    """A checked character file that is blank but for the mechanic's quick numbers."""
    checked = checked_options(mechanic_of(ruleset).quick_numbers(), numbers)
    overrides = {key: quick_override(value) for key, value in checked.items()}
    return check_character(ruleset, {"format": FORMAT, "ruleset": ruleset.key, "name": name, "overrides": overrides})


def quick_target(ruleset: Ruleset, numbers: Mapping[str, Any], name: str = "The target") -> Sheet:
    return evaluate(ruleset, quick_character(ruleset, numbers, name))


def resolve(attack: Attack, roller: Roller) -> Result:
    """Refuses a weapon that is not ready before any die is rolled."""
    mechanic = mechanic_of(attack.attacker.ruleset)
    mechanic.check_ready(attack)
    return mechanic.resolve(attack, roller)


def odds_json(attack: Attack) -> Json:
    odds = mechanic_of(attack.attacker.ruleset).odds(attack)
    damage = {str(amount): round(chance, _PLACES) for amount, chance in sorted(odds.damage.items())}
    return {
        "any_hit": round(odds.any_hit, _PLACES),
        "mean_damage": round(odds.mean_damage, 9),
        "drop": round(odds.drop, _PLACES),
        "damage": {amount: chance for amount, chance in damage.items() if chance},
    }
