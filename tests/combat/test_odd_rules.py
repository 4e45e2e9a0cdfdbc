"""Homebrew and odd numbers get odds and a result, or a refusal, from every mechanic."""

from contextlib import suppress

import pytest

from combat.attacks import build_attack, mechanic_of, odds_json, quick_target, resolve
from rules.errors import Refused
from rules.offline import sheet_of

WEAPONS = {
    "source-code-lite": ("shots-against-defense", "glock"),
    "novence-eternal": ("protection-class", "mace"),
    "etherole": ("opposed-pools", "long-sword"),
    "brilliance-and-shadow": ("defense-pool", "tiny-weapon"),
    "srd5": ("armor-class", "longsword"),
}
HUGE_AND_NEVER_CRITICAL = {"unarmed.damage": {"value": "1000d1000"}, "unarmed.multiplier": {"value": 0}}


def armed(ruleset, fields=(), **more):
    weapon = {"id": "w", "entry": WEAPONS[ruleset][1], "state": "held", "set": dict(fields)}
    return sheet_of({"format": 1, "ruleset": ruleset, "name": "Tam", "items": [weapon], **more})


def high_die(sides, purpose):
    """A critical hit on a d20. Other dice stop short of rolling again."""
    return sides if sides == 20 else max(1, sides - 1)


def try_everything(attacker, target):
    with suppress(Refused):
        quick_target(attacker.ruleset, {})
    with suppress(Refused):
        assert sum(odds_json(build_attack(attacker, "w", [target]))["damage"].values()) == pytest.approx(1)
    with suppress(Refused):
        assert type(resolve(build_attack(attacker, "w", [target]), high_die).damage) is int


@pytest.mark.parametrize("ruleset", WEAPONS)
def test_a_ruleset_can_name_a_mechanic_that_it_does_not_fit(ruleset):
    for mechanic, _ in WEAPONS.values():
        tam = armed(ruleset, packs=[{"key": "house", "name": "House", "data": {"mechanic": mechanic}}])
        try_everything(tam, tam)
        with suppress(Refused):
            resolve(build_attack(tam, "unarmed", [tam]), high_die)


def test_the_refusal_names_what_the_ruleset_lacks():
    tam = armed("etherole", packs=[{"key": "house", "name": "House", "data": {"mechanic": "protection-class"}}])
    with pytest.raises(Refused, match="“protection-class” needs 'attacks'"):
        mechanic_of(tam.ruleset).options(tam, "unarmed")


@pytest.mark.parametrize("odd", [-(10**9), 0, 1.5, 10**9, "600d6"])
@pytest.mark.parametrize("ruleset", WEAPONS)
def test_any_field_of_a_weapon_can_be_odd(ruleset, odd):
    plain = armed(ruleset)
    for key, field in plain.ruleset.fields.items():
        if field.type in ("number", "dice") and (not field.kinds or "weapon" in field.kinds):
            with suppress(Refused):
                try_everything(armed(ruleset, {key: odd}), plain)


@pytest.mark.parametrize(
    ("attacker", "weapon", "options", "overrides", "why"),
    [
        (armed("srd5", levels=[{"entry": "wizard"}]), "spell.wizard", {"damage": "999999999"}, {}, "too large"),
        (armed("srd5", levels=[{"entry": "wizard"}]), "spell.wizard", {"damage": "600d6"}, {}, "1,000 dice"),
        (armed("source-code-lite", overrides=HUGE_AND_NEVER_CRITICAL), "unarmed", {}, {}, "too large"),
        (armed("novence-eternal"), "w", {}, {"resistance.bludgeoning": {"value": -(10**9)}}, "too large"),
    ],
)
def test_odds_refuse_damage_that_would_fill_the_memory(attacker, weapon, options, overrides, why):
    target = armed(attacker.ruleset.key, overrides=overrides)
    with pytest.raises(Refused, match=why):
        odds_json(build_attack(attacker, weapon, [target], options))
