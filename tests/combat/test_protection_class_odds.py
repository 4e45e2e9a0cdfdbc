"""The odds of AC, THR and PC, against a brute-force count."""

import pytest

from combat.mechanics import protection_class as mechanic
from rules.errors import Refused
from rules.offline import ruleset_named
from tests.combat.armed import RULESET, attack, attacker, bare, character, held, target
from tests.combat.brute_force import assert_odds_match


def _split_armor():
    return target(tier=2, pc=3, resistance=35, **{"vulnerability.piercing": 5, "resistance.fire": 10})


def _tremor_parry():
    """Only a 20 hits it, and only a 20 parries that."""
    return bare(held("tremorblade", bv=0, parry=-8), effects=["parrying"])


def _guard():
    return target(held("buckler-shield", "s", pc=8, guard=0, **{"vulnerability.bludgeoning": 2}), effects=["guarding"])


@pytest.mark.parametrize(
    ("source", "victim", "options"),
    [
        (lambda: attacker("morningstar", damage="1d3", extra_damage="1d2"), _split_armor, {}),
        (lambda: attacker("battleaxe", damage="1d3-2"), lambda: target(tier=3), {}),
        (lambda: attacker("club", held("dagger", "b", damage=3), damage="1d2"), lambda: target(tier=4), {"both": True}),
        (lambda: attacker("mace", damage="1d2+6"), _guard, {}),
        (lambda: attacker("mace", damage=7), lambda: target(effects=["dodging"], tier=2), {"cover": "half"}),
        (lambda: attacker(damage=7, bv=0), lambda: bare(held("buckler-shield")), {"defense": "parry"}),
        (lambda: attacker(bv=17), _tremor_parry, {"attacks": 2, "bonus": -8}),
        (lambda: attacker("light-pistol", damage=3), lambda: target(tier=2, pc=2), {"shots": 2}),
        (lambda: attacker("heavy-smg", damage="1d2", jv=0), lambda: target(tier=2), {"mode": "burst"}),
        (lambda: attacker("heavy-smg", damage="1d2"), lambda: target(tier=3), {"mode": "tap"}),
        (lambda: attacker("heavy-smg", damage=3, jv=0), _split_armor, {"mode": "full-auto", "rounds": 6, "bonus": -2}),
        (lambda: attacker("heavy-smg", damage=3, rof=6), bare, {"mode": "full-auto", "rounds": 3, "bonus": -5}),
        (lambda: attacker("sawed-off-shotgun", damage="1d4"), lambda: target(tier=2), {"range": "long"}),
    ],
)
def test_the_odds_equal_a_count_of_every_roll(source, victim, options):
    assert assert_odds_match(mechanic, attack(source(), victim(), **options)).mean_damage > 0


def test_a_long_string_s_odds_equal_a_count_of_every_roll():
    """Flat bonuses keep the dice few, while the rounds that land vary widely."""
    flat = {"extends": True, "default": 2}
    rules = [{"kind": "input", "key": "rule.full_auto_bonus", "data": flat}]
    source = attacker("assault-rifle", damage=3, jv=0, more={"packs": [{"key": "h", "name": "H", "entries": rules}]})
    assert_odds_match(mechanic, attack(source, target(tier=2, resistance=35), mode="full-auto", rounds=10, bonus=1))


def test_damage_too_large_to_count_is_refused():
    with pytest.raises(Refused, match="too large"):
        mechanic.odds(attack(attacker(damage="900d1000"), bare()))


def test_the_chance_to_drop_counts_temporary_hit_points():
    victim = character(overrides={"hp.max": {"value": 3}}, inputs={"hp.temp": 1})
    odds = assert_odds_match(mechanic, attack(attacker(damage="1d4"), victim), lambda result: result.damage >= 4)
    assert odds.drop == pytest.approx(0.5 / 4 + 0.05 * 13 / 16)


@pytest.mark.parametrize("entry", ruleset_named(RULESET).by_kind["weapon"])
def test_every_weapon_is_ready_in_every_mode_and_its_odds_add_up(entry):
    source = character(held(entry))
    for mode, _ in mechanic.options(source, "w")[0].choices:
        planned = attack(source, target(tier=2), mode=mode)
        mechanic.check_ready(planned)
        assert sum(mechanic.odds(planned).damage.values()) == pytest.approx(1, abs=1e-9)
