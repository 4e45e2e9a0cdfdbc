"""AC, THR and PC: the worked examples with their dice, and refusals."""

import pytest

from combat.attacks import build_attack, quick_target
from combat.mechanics import protection_class as mechanic
from rules.errors import Refused
from rules.offline import ruleset_named
from tests.combat.armed import RULESET, applied, attack, attacker, bare, character, held, resolved, target
from tests.combat.brute_force import resolve_with


@pytest.mark.parametrize(
    ("tier", "faces", "damage", "pc"),
    [
        (1, [15], 0, 5),
        (1, [17], 10, 5),
        (1, [18], 10, 5),
        (2, [15], 5, 5),
        (2, [18], 10, 4),
        (3, [15, 1], 10, 5),
        (3, [15, 2], 10, 4),
        (3, [18], 10, 3),
        (4, [15], 10, 4),
        (4, [18, 1], 10, 3),
        (4, [18, 2], 10, 2),
        (5, [14], 10, 4),
        (5, [15, 2], 10, 2),
        (5, [18, 1], 10, 3),
    ],
)
def test_each_tier_of_vulnerability(tier, faces, damage, pc):
    _, after = applied(attacker(), target(tier=tier), *faces)
    assert (after.values["damage"], after.values["pc"]) == (damage, pc)


def test_a_deflected_blow_is_a_hit_and_a_miss_is_not():
    assert resolved(attacker(), target(), 12).hit
    assert not resolved(attacker(), target(), 11).hit
    assert not resolved(attacker(), target(), 1, bonus=30).hit


def test_pc_stops_at_zero():
    _, after = applied(attacker(), target(tier=3, pc=1), 18)
    assert after.scope.things["armor"]["wear"] == 1


@pytest.mark.parametrize(
    ("entry", "tier", "faces", "pc"),
    [("maul", 1, [18], 4), ("tremorblade", 1, [18], 3), ("tremorblade", 4, [15, 1], 3), ("longbow", 1, [18], 5)],
)
def test_heavy_melee_weapons_raise_the_tier(entry, tier, faces, pc):
    assert applied(attacker(entry), target(tier=tier), *faces)[1].values["pc"] == pc


def test_each_half_of_split_damage_meets_its_own_resistance():
    victim = target(resistance=0, **{"resistance.piercing": 50})
    assert resolved(attacker("morningstar"), victim, 18).damage == 15
    assert resolved(attacker("morningstar", damage=21), bare(), 18).damage == 21


def test_a_separate_roll_and_a_chosen_type():
    victim = target(resistance=0, **{"resistance.piercing": 100, "resistance.fire": 50})
    source = attacker("dagger", extra_damage="1d6", extra_type="fire")
    assert resolved(source, victim, 18, 6).damage == 23
    assert resolved(source, victim, 18, 6, damage_type="piercing").damage == 3


def test_rage_halves_what_the_armor_leaves_and_only_once():
    assert applied(attacker(), target(effects=["raging"]), 18)[1].values["damage"] == 5


def test_a_natural_20_hits_and_doubles_the_dice():
    assert resolved(attacker(damage="1d6"), bare(), 20, 3, 4, bonus=-15).damage == 7


def test_a_paralyzed_target_cannot_parry_and_is_hit_critically():
    victim = bare(held("rapier"), effects=["paralyzed", "parrying"])
    assert resolved(attacker(damage="1d6"), victim, 2, 12, 3, 4).damage == 7


def test_guard():
    victim = target(held("kite-shield", "shield"), tier=2, effects=["guarding"])
    past = resolved(attacker(), victim, 17, 9)
    assert (past.damage, "17 hits Guard 14, with THR 3." in past.steps) == (5, True)
    blocked = resolved(attacker(), victim, 12, 9)
    assert (blocked.damage, any("THR 12 is below PC 20" in step for step in blocked.steps)) == (0, True)
    assert resolved(attacker(), victim, 14, 9).damage == 0


def test_what_gets_through_a_shield_meets_only_the_resistance_of_the_armor():
    shield = held("kite-shield", "shield", pc=10, **{"vulnerability.bludgeoning": 3, "resistance.bludgeoning": 50})
    _, after = applied(attacker(), target(shield, pc=30), 12, 9, defense="guard")
    assert [after.values[key] for key in ("damage", "item.shield.pc", "pc")] == [5, 8, 30]


def test_cover_class_counts_only_at_range():
    victim = bare(held("kite-shield", "shield"))
    assert not resolved(attacker("shortbow"), victim, 16).hit
    assert resolved(attacker(), victim, 12).hit


def test_a_dodge_counts_only_if_it_is_higher():
    victim = bare(held("shortsword"), effects=["dodging"])
    assert not resolved(attacker(), victim, 15, 9).hit
    assert not resolved(attacker(), victim, 11, 1).hit
    assert resolved(attacker(), victim, 16, 9).hit


def test_a_parry_against_a_heavy_weapon_risks_a_d20():
    victim = bare(held("rapier"))
    source, after = applied(attacker("maul"), victim, 15, 7, 5, 100, defense="parry")
    assert (after.scope.things["w"]["broken"], source.scope.things["w"]["broken"]) == (True, False)
    source, after = applied(attacker("mace"), victim, 15, 7, 6, 14, defense="parry")
    assert (after.scope.things["w"]["broken"], source.scope.things["w"]["broken"]) == (False, True)
    assert after.values["damage"] == 0
    assert resolved(attacker(), victim, 15, 6, defense="parry").damage == 20


def test_parrying_with_a_tremorblade_shakes_the_attacker_s_weapon():
    source, _ = applied(attacker(), bare(held("tremorblade")), 15, 20, 100, 20, 14, defense="parry")
    assert source.scope.things["w"]["broken"]


def test_only_a_shield_parries_a_shot():
    with pytest.raises(Refused, match="nothing that can parry"):
        resolved(attacker("shortbow"), bare(held("rapier")), defense="parry")
    assert not resolved(attacker("shortbow"), bare(held("buckler-shield")), 15, 5, defense="parry").hit


def test_heavy_armor_cuts_an_attack_made_with_dexterity():
    armor = {"id": "armor", "entry": "heavy-armor", "state": "worn", "set": {"trained": True}}
    assert not resolved(attacker("rapier", armor), bare(), 19, bonus=10).hit
    assert resolved(attacker("rapier", armor), bare(), 19, bonus=11).hit
    assert resolved(attacker("mace", armor), bare(), 12).hit


def test_versatile_in_one_hand_keeps_the_lower_damage():
    assert resolved(attacker("battleaxe", damage="1d10"), bare(), 15, 9, 2).damage == 2
    assert resolved(attacker("battleaxe", damage="1d10", hands=2), bare(), 15, 9).damage == 9


def test_two_light_weapons_strike_in_one_attack_and_others_at_disadvantage():
    assert resolved(attacker("club", held("dagger", "b", damage=3)), bare(), 15, 15, both=True).damage == 23
    assert not resolved(attacker("mace", held("dagger", "b")), bare(), 19, 3).hit


def test_extra_attack_strikes_again_unless_the_weapon_breaks():
    fighter = attacker(more={"levels": [{"entry": "fighter"}] * 5})
    assert resolved(fighter, bare(), 15, 15).damage == 40
    assert resolved(fighter, bare(held("buckler-shield")), 15, 5, 15, 15, defense="parry").damage == 20
    assert resolved(fighter, bare(held("buckler-shield")), 15, 5, 14, defense="parry").damage == 0


def test_advantage_and_disadvantage_cancel_however_many_there_are():
    reckless = {"effects": [{"entry": "reckless"}]}
    assert resolved(attacker(more=reckless), bare(), 2, 15).hit
    assert resolved(attacker("mace", held("club", "b"), more=reckless), bare(), 15, edge="advantage").hit


def test_tight_spaces_and_the_lance():
    assert resolved(attacker("mace"), bare(), 15, space="tight").hit
    assert not resolved(attacker("rapier"), bare(), 15, 2, space="tight").hit
    assert not resolved(attacker("lance"), bare(), 15, 2, distance=5).hit
    assert resolved(attacker("lance"), bare(), 15, 7, mode="charge").damage == 27


def test_a_shield_and_a_fist_attack():
    assert resolved(attacker("tower-shield", damage="1d6"), bare(), 12, 4).damage == 4
    assert resolve_with(mechanic, build_attack(character(), "unarmed", [bare()]), 10).damage == 1


def test_a_thrown_weapon_leaves_the_hand():
    source, after = applied(attacker("javelin"), bare(), 12, mode="throw")
    assert (source.scope.things["w"]["held"], after.values["damage"]) == (False, 20)


@pytest.mark.parametrize(
    ("band", "faces", "damage"), [("short", [2, 15], 24), ("medium", [15], 18), ("long", [15, 16], 12)]
)
def test_pellets_weaken_with_range(band, faces, damage):
    assert resolved(attacker("pump-action-shotgun", damage=24), bare(), *faces, range=band).damage == damage
    assert resolved(attacker("pump-action-shotgun", damage=24, slugs=True), bare(), *faces, range=band).damage == 24


def test_pellets_spread_to_a_second_target():
    result = resolve_with(mechanic, attack(attacker("sawed-off-shotgun"), bare(), bare()), 15, 15)
    assert [(c.who, c.data["amount"]) for c in result.consequences if c.key == "damage"] == [(0, 15), (1, 15)]


def test_pumping_costs_rate_of_fire_and_slam_fire_kicks_harder():
    gun = attacker("pump-action-shotgun", slam_fire=True)
    source, after = applied(gun, bare(), 12, 14, shots=2)
    assert (source.values["item.w.rof_left"], source.values["item.w.loaded"], after.values["damage"]) == (2, 4, 30)
    source, after = applied(gun, bare(), 12, 15, shots=2, mode="slam")
    assert (source.values["item.w.rof_left"], after.values["damage"]) == (4, 15)


def test_semi_auto_loses_two_for_each_further_shot():
    assert resolved(attacker("light-pistol"), bare(), 12, 13, 16, shots=3).damage == 40


def test_a_jam_ends_the_attack():
    source, _ = applied(attacker("light-pistol"), bare(), 2, 3, shots=3)
    assert (source.scope.things["w"]["jammed"], source.values["item.w.loaded"]) == (True, 14)
    source, _ = applied(attacker("light-pistol"), bare(), 2, 4)
    assert not source.scope.things["w"]["jammed"]


def test_a_burst():
    source, after = applied(attacker("assault-rifle", damage=1), bare(), 10, 1, 3, mode="burst")
    assert (after.values["damage"], source.values["item.w.loaded"]) == (2, 27)


def test_tap_fire():
    source, after = applied(attacker("light-smg", damage=1), bare(), 12, 5)
    assert (after.values["damage"], source.values["item.w.loaded"]) == (5, 29)


def test_full_auto_halves_each_further_roll():
    # At medium range 10 rounds cost 1d4+2, so these rolls come to 18, 16 and a miss.
    result = resolved(attacker("assault-rifle", damage=1), bare(), 18, 1, 16, 1, 5, 1, mode="full-auto", bonus=3)
    assert result.damage == 6 + 2


def test_full_auto_gains_at_short_range_and_lands_no_more_than_it_fires():
    assert resolved(attacker("assault-rifle", damage=1), bare(), 19, 5, 4, mode="full-auto", range="short").damage == 10


def test_sustained_fire_jams_after_a_third_of_the_rate_of_fire():
    source, _ = applied(attacker("heavy-smg"), bare(), 3, 5, 4, mode="full-auto", rounds=30)
    assert (source.scope.things["w"]["jammed"], source.values["item.w.loaded"]) == (True, 15)


def test_a_full_auto_shotgun_climbs():
    assert not resolved(attacker("full-auto-shotgun"), bare(), 15, mode="full-auto", rounds=3).hit
    assert resolved(attacker("full-auto-shotgun"), bare(), 16, 5, mode="full-auto", rounds=3).damage == 15


def test_full_auto_shares_its_rounds_among_targets():
    source = attacker("assault-rifle", damage=1, more={"picks": {"talents": ["firearms-expertise"]}})
    result = resolve_with(mechanic, attack(source, bare(), bare(), mode="full-auto", rounds=5), 19, 19)
    assert [c.data["amount"] for c in result.consequences if c.key == "damage"] == [3, 2]


def test_fan_fire_makes_a_revolver_semi_auto():
    with pytest.raises(Refused, match="no option “shots”"):
        attack(attacker("revolver"), bare(), shots=2)
    source = attacker("revolver", more={"picks": {"talents": ["fan-fire"]}})
    assert resolved(source, bare(), 12, 14, shots=2).damage == 40


def test_quickdraw_aim_and_turning():
    assert not resolved(attacker("shortbow"), bare(), 17, reaction=True).hit
    assert not resolved(attacker("shortbow"), bare(), 15, turn=30).hit
    assert resolved(attacker("shortbow"), bare(), 16, turn=30).hit
    aiming = attacker("light-pistol", more={"effects": [{"entry": "aiming"}]})
    source, after = applied(aiming, bare(effects=["aiming"]), 12, 16, reaction=True, shots=2)
    assert after.values["damage"] == 20
    assert source.character["effects"] == after.character["effects"] == []


def test_a_sniper_rifle():
    rifle, ready = attacker("bolt-action-sniper-rifle"), {"steadied": True, "aimed": True}
    assert not resolved(rifle, bare(), 19, 4, 4).hit
    assert resolved(rifle, bare(), 12, range="long", **ready).hit
    assert not resolved(rifle, bare(), 19, 2, range="short", **ready).hit
    assert not resolved(rifle, bare(), 19, 2, range="extreme", **ready).hit


def test_a_target_of_quick_numbers_wears_down():
    numbers = {"ac": 12, "pc.natural": 5, "resistance.all": 50, "vulnerability.all": 3, "hp.max": 30}
    _, after = applied(attacker(), quick_target(ruleset_named(RULESET), numbers), 18)
    assert (after.values["hp.current"], after.values["pc"]) == (20, 3)


@pytest.mark.parametrize(
    ("source", "options", "message"),
    [
        (lambda: character({"id": "w", "entry": "mace"}), {}, "not in hand"),
        (lambda: attacker("mace", broken=True), {}, "is broken"),
        (lambda: attacker("longsword", hands=1), {}, "needs 2 hands"),
        (lambda: attacker("maul", held("club", "b")), {}, "cannot be dual-wielded"),
        (lambda: attacker("glaive"), {"space": "narrow"}, "10 feet of space"),
        (lambda: attacker("mace"), {"distance": 10}, "reaches only 5 feet"),
        (lambda: attacker("shortbow", spent=1), {}, "is empty"),
        (lambda: attacker("light-pistol", spent=14), {"shots": 2}, "holds 1 of the 2"),
        (lambda: attacker("light-pistol", fired=5), {"shots": 2}, "has 1 of its rate of fire"),
        (lambda: attacker("light-pistol", jammed=True), {}, "is jammed"),
        (lambda: attacker("assault-rifle"), {"range": "point-blank"}, "point-blank"),
        (lambda: attacker("heavy-machine-gun"), {"steadied": False}, "must be fixed"),
        (lambda: attacker("greatbow"), {"reaction": True}, "only after the Aim action"),
        (lambda: attacker("mace", more={"effects": [{"entry": "stunned"}]}), {}, "incapacitated"),
    ],
)
def test_refusals(source, options, message):
    with pytest.raises(Refused, match=message):
        mechanic.check_ready(attack(source(), bare(), **options))


def test_a_weapon_thrown_from_a_stack_stays_in_the_inventory():
    source = character({**held("javelin", damage=1), "quantity": 2})
    after = applied(source, bare(), 1, 1, mode="throw")[0]
    assert [(each["quantity"], each["held"]) for each in after.scope.things.values()] == [(1, True), (1, False)]


def test_rage_and_brutal_critical_do_not_reach_a_throw():
    raging = {"levels": [{"entry": "barbarian"}] * 9, "effects": [{"entry": "raging"}]}
    source = attacker("javelin", damage="1d6", more=raging)
    assert resolved(source, bare(), 20, 1, 1, 1, attacks=1).damage == 3 + 3
    assert resolved(source, bare(), 20, 1, 1, mode="throw").damage == 2


@pytest.mark.parametrize(("attuned", "damage"), [(False, 20), (True, 23)])
def test_extra_damage_waits_for_attunement(attuned, damage):
    assert resolved(attacker(extra_damage=3, attunement=True, attuned=attuned), bare(), 15).damage == damage
