import pytest

from combat.attacks import build_attack, quick_target, resolve
from combat.mechanics import shots_against_defense as shots
from rules.errors import Refused
from tests.combat.brute_force import Scripted, assert_odds_match, resolve_with
from tests.combat.pool_games import applied, item
from tests.combat.soldiers import after, kessa, lasting, stock

RULESET = kessa().ruleset
LONGSHOT, QUIVER, VANGUARD = (["longshot"] * 11, ["quiver"] * 6, ["vanguard"] * 9)
ARROWS = item("basic-arrows", "carried", "arrows", quantity=5)


def foe(td=18, hp=10, name="Raider", **numbers):
    named = {key.replace("_", "."): value for key, value in numbers.items()}
    return quick_target(RULESET, {"td.base": td, "hp.max": hp, **named}, name)


def attack(attacker, *targets, weapon="w", **options):
    chosen = {key if key in ("death_blow", "blind_fire") else key.replace("_", "-"): on for key, on in options.items()}
    return build_attack(attacker, weapon, targets or [foe()], chosen)


def fight(blow, *faces):
    """The result, then the attacker's sheet and the target's afterwards."""
    shots.check_ready(blow)
    result = resolve_with(shots, blow, *faces)
    return result, *applied(blow, result)


def archer(arrow):
    return kessa(item("composite-bow"), item(f"{arrow}-arrow", "carried", "a"), levels=["quiver"])


def damage_by_target(result):
    return {each.who: each.data["amount"] for each in result.consequences if each.key == "damage"}


def test_the_fight_on_page_eight():
    you = kessa(item("assault-carbine"), item("soldier-body-armor", "worn", "a"))
    assert 12 + you.values["initiative"] < 15 + 3
    assert fight(attack(kessa(item("9mm")), you), 12)[0].summary == "A miss."
    result, shooter, enemy = fight(attack(you), 13, 15, 7, 5)
    assert result.summary == "2 of 2 hit for 12 damage."
    assert "Shot 1: 13 + 7 = 20 against TD 18, a hit." in result.steps
    assert (enemy.values["hp.current"], enemy.values["hp.state"], shooter.values["item.w.loaded"]) == (-2, "dying", 18)
    assert enemy.scope.has("status.unconscious")
    assert after(enemy, "bleed-out").values["hp.current"] == -3


def test_a_death_blow_for_36():
    numbers = foe(hp=100, save_pr=6, level=8).character["overrides"]
    sleeper = kessa(effects=["unconscious"], overrides=numbers)
    result, _, victim = fight(attack(kessa(item("e-long-sword")), sleeper, death_blow=True), 2, 8, 12)
    assert (result.damage, victim.values["hp.state"]) == (36, "dead")
    assert any("12 + 14 = 26 against 36" in step for step in result.steps)


def test_a_death_blow_from_afar_only_doubles():
    asleep = kessa(levels=VANGUARD, effects=["paralyzed"])
    blows = [attack(kessa(item("revolver")), asleep, death_blow=True, distance=feet) for feet in (30, 35)]
    fights = [fight(blow, 20, 5, 1) for blow in blows]
    assert [(result.damage, victim.values["hp.state"]) for result, _, victim in fights] == [(20, "ok"), (10, "ok")]


def test_half_cover_and_blindness_miss_three_times_in_four_before_the_attack():
    blow = attack(kessa(item("9mm"), effects=["blinded"]), cover="half")
    assert [fight(blow, *faces)[0].damage for faces in ([75], [76, 11, 4])] == [0, 4]
    assert shots.odds(blow).any_hit == pytest.approx(0.25 * 0.5)


def test_the_odds_of_a_submachine_gun():
    odds = shots.odds(attack(kessa(item("12-8mm-smg"))))
    assert (odds.any_hit, odds.mean_damage) == pytest.approx((15 / 16, 14))


def test_a_critical_must_also_hit_and_a_one_can_hit():
    gun = kessa(item("revolver"))
    assert fight(attack(gun), 20, 3)[0].damage == 12
    assert not fight(attack(gun, foe(td=28)), 20)[0].hit
    assert fight(attack(gun, foe(td=8)), 1, 3)[0].damage == 3


@pytest.mark.parametrize(
    ("weapon", "levels", "options", "bonus", "extra"),
    [
        ("spas-13", ["vanguard"], {}, 7, 0),
        ("spas-13", ["vanguard"], {"distance": 5}, 17, 10),
        ("spas-13", VANGUARD, {"distance": 5}, 28, 13),
        ("m45", ["vanguard"], {}, 7, 0),
        ("m45", ["vanguard"], {"distance": 20}, -3, 0),
        ("9mm", ["vanguard"], {"blind_fire": True}, 3, 0),
        ("9mm", VANGUARD, {"blind_fire": True, "bonus": -2}, 13, 0),
    ],
)
def test_distance_and_blind_fire(weapon, levels, options, bonus, extra):
    gunner = kessa(item(weapon), levels=levels)
    ones = [1] * gunner.scope.things["w"]["damage"].groups[0][0]
    blow = attack(gunner, foe(td=10 + bonus), **options)
    assert (fight(blow, 9)[0].hit, fight(blow, 10, *ones)[0].damage) == (False, len(ones) + extra)


def test_the_defenseless_are_easier_to_hit_even_as_quick_numbers():
    down = after(foe(td=30), "damage", amount=10)
    chances = [shots.odds(attack(kessa(item(weapon)), down)).any_hit for weapon in ("9mm", "chainsaw")]
    assert chances == pytest.approx([8 / 20, 10 / 20])


def test_snapshot_costs_six_until_it_is_improved():
    novice = kessa(item("m45"), picks={"talents": ["snapshot"]})
    expert = kessa(item("m45"), picks={"talents": ["snapshot", "improved-snapshot"]})
    assert shots.odds(attack(novice, snapshot=True)).any_hit == pytest.approx(0.2)
    assert shots.odds(attack(expert, improved_snapshot=True)).any_hit == pytest.approx(0.5)


def test_a_leg_shot_halves_damage_and_speed_and_then_cools():
    result, sniper, target = fight(attack(kessa(item("m45"), levels=LONGSHOT), kessa(), leg_shot=True), 10, 3, 3, 3, 2)
    assert (result.damage, target.values["speed"], lasting(target)) == (4, 2, {"leg-shot": 20})
    with pytest.raises(Refused, match="Leg Shot is still cooling down"):
        resolve(attack(sniper, leg_shot=True), Scripted())


def test_headshot_and_armor_piercing_combine_and_use_up_the_aim_and_the_cloak():
    sniper = after(after(kessa(item("m45"), levels=LONGSHOT), "target-acquired"), "multi-cloak")
    blow = attack(sniper, foe(td=29, armor_td=4), headshot_focus=True, armor_piercing=True)
    assert not fight(blow, 9)[0].hit
    result, sniper, _ = fight(blow, 10, *[2] * 6)
    assert (result.damage, lasting(sniper)) == (12, {"Multi Cloak cooldown": 20, "Armor Piercing cooldown": 60})


def test_disarming_takes_the_place_of_damage():
    sniper, armed = kessa(item("m45"), levels=LONGSHOT), kessa(item("glock"))
    result, _, target = fight(attack(sniper, armed, disarming_sniper_shot=True, distance=60), 10, 3)
    assert (result.damage, target.values["hands.free"], list(lasting(target))) == (0, 2, ["disarmed"])
    assert "Kessa's weapon flies up to 15 ft." in result.steps
    grab = attack(kessa(), foe(armor_td=4), weapon="unarmed", ex_disarm_1=True)
    assert [fight(grab, face)[0].hit for face in (13, 14)] == [False, True]


def test_sentinels_focus_is_one_attack_and_the_improved_one_counts_the_modifier():
    talents = ["sentinels-focus", "improved-sentinels-focus"]
    for known, attacks in ((talents[:1], 1), (talents, 6)):
        sentry = after(kessa(item("assault-carbine"), picks={"talents": known}), "sentinels-focus")
        for _ in range(attacks):
            sentry = fight(attack(sentry, **{known[-1]: True}), 1)[1]
        assert sentry.values["item.w.loaded"] == 20 - attacks
        with pytest.raises(Refused, match="must be prepared"):
            resolve(attack(sentry, **{known[-1]: True}), Scripted())


def test_a_grenade_ignores_cover_and_each_target_dodges_for_half():
    thrower = kessa(item("frag-grenade", quantity=2), effects=["blinded"])
    result = resolve_with(shots, attack(thrower, foe(), foe(name="Scout")), 10, 1, 2, 3, 5, 12, 13)
    assert damage_by_target(result) == {0: 15, 1: 7}
    assert stock(fight(attack(thrower), 10, 1, 1, 1, 1, 1)[1]) == {"frag-grenade": 1}


def test_flash_and_smoke_grenades():
    flash = attack(kessa(item("basic-flash-grenade")))
    assert [lasting(fight(flash, *faces)[2]) for faces in ([16], [15, 3])] == [{}, {"blinded": 30}]
    hidden = fight(attack(kessa(item("smoke-grenade"))))[2]
    assert (hidden.values["td"], lasting(hidden)) == (21, {"smoke": 40})


def test_a_flamethrower_covers_its_cone_and_burns_those_who_fail():
    result = resolve_with(shots, attack(kessa(item("blue-dragon")), foe(), foe()), 20, 1, 2, 14, 11, 3, 3, 13)
    burning = {"entry": "burning", "set": {"per_round": "1d6"}, "seconds": 60}
    assert damage_by_target(result) == {0: 3, 1: 6}
    assert [(each.who, each.data) for each in result.consequences if each.kind == "effect"] == [(1, burning)]


@pytest.mark.parametrize(
    ("arrow", "faces", "damage", "effects"),
    [
        ("shock", [12, 4, 4, 4, 9, 3], 12, {"stunned": 30}),
        ("shock", [12, 4, 4, 4, 10], 12, {}),
        ("steel-tipped", [12, 3], 12, {}),
        ("flaming", [12, 3, 14, 7], 7, {"burning": 70}),
        ("corrosive", [12, 3, 4], 7, {}),
        ("explosive", [12, 3, 4, 5], 12, {}),
        ("smoke", [], 0, {"smoke": 40}),
        ("radar", [], 0, {}),
    ],
)
def test_effect_arrows(arrow, faces, damage, effects):
    result, shooter, target = fight(attack(archer(arrow), arrow="a"), *faces)
    assert (result.damage, lasting(target), stock(shooter)) == (damage, effects, {"composite-bow": 1})


def test_an_explosive_arrow_and_an_exploding_shuriken_catch_bystanders():
    arrow = resolve_with(shots, attack(archer("explosive"), foe(), foe(), arrow="a"), 12, 3, 4, 5, 6, 2, 1)
    star = resolve_with(shots, attack(kessa(item("exploding-shuriken")), foe(), foe()), 13, 2, 3, 3, 3, 20)
    assert (damage_by_target(arrow), damage_by_target(star)) == ({0: 12, 1: 8}, {0: 15, 1: 4})


def test_rapid_shot_can_split_its_arrows_and_tendon_shot_slows():
    quiver = kessa(item("composite-bow"), ARROWS, levels=QUIVER)
    assert damage_by_target(resolve_with(shots, attack(quiver, foe(), foe()), 10, 1, 10, 2)) == {0: 5, 1: 6}
    _, shooter, target = fight(attack(quiver, kessa(), tendon_shot=True), 10, 1, 1)
    assert (stock(shooter)["basic-arrows"], target.values["speed"], lasting(target)) == (3, 1, {"tendon-shot": 20})
    result, shooter, _ = fight(attack(quiver, mode="swing"), 10, 8)
    assert (result.damage, stock(shooter)["basic-arrows"]) == (12, 5)


def test_an_ejection_pike_is_useless_until_its_blade_is_fetched():
    pikeman = kessa(item("ejection-pike"), inputs={"dex.base": 12})
    result, spent, _ = fight(attack(pikeman, mode="eject"), 20, 10)
    assert result.damage == 33
    with pytest.raises(Refused, match="useless"):
        resolve(attack(spent), Scripted())
    assert fight(attack(after(spent, "retrieve", "w")), 20, 8)[0].damage == 24


def test_a_custom_knife_can_cause_bleeding():
    fields = {"damage": "1d4", "inflicts": "bleeding", "inflict_chance": 40, "inflict_rounds": "6", "per_round": "2"}
    blow = attack(kessa({"id": "w", "kind": "weapon", "name": "Bowie knife", "state": "held", "set": fields}))
    assert [lasting(fight(blow, 15, 1, face)[2]) for face in (6, 7)] == [{}, {"bleeding": 60}]


def test_a_chance_that_a_d10_cannot_show_is_rolled_on_a_d100():
    blow = attack(kessa(item("glock", set={"damage": 1, "inflicts": "stunned", "inflict_chance": 25})), shots=1)
    assert ["stunned" in lasting(fight(blow, 15, face)[2]) for face in (75, 76)] == [False, True]


def test_an_effect_that_rolls_no_rounds_is_not_left_for_good():
    blow = attack(kessa(item("glock", set={"damage": 1, "inflicts": "stunned", "inflict_rounds": "1d4-1"})), shots=1)
    assert [lasting(fight(blow, 15, face)[2]) for face in (1, 2)] == [{}, {"stunned": 10}]


def test_a_burst_stops_when_the_magazine_does_and_wears_the_suppressor():
    gun = item("10mm-smg", mods=["suppressor-light"], set={"fired": 38, "suppressed": 18})
    shooter = fight(attack(kessa(gun)), 1, 1)[1]
    assert (shooter.values["item.w.loaded"], len(shooter.warnings)) == (0, 1)


def test_a_thrown_knife_leaves_the_hand_but_not_the_inventory():
    thrower = fight(attack(kessa(item("throwing-knife"))), 1)[1]
    assert (thrower.values["hands.free"], stock(thrower)) == (2, {"throwing-knife": 1})


@pytest.mark.parametrize(
    ("attacker", "options", "message"),
    [
        (kessa(item("glock", set={"fired": 6})), {}, "Glock is empty"),
        (kessa(item("glock", "carried")), {}, "not in hand"),
        (kessa(item("m45", hands=1)), {}, "needs 2 hands"),
        (kessa(item("composite-bow")), {}, "no ammunition"),
        (kessa(item("glock")), {"distance": 35}, "reaches only 30 ft"),
        (kessa(item("glock")), {"shots": 3}, "from 1 to 2"),
        (kessa(item("glock")), {"death_blow": True}, "needs a Defenseless target"),
        (kessa(item("glock", set={"inflicts": "doom"})), {}, "which is no effect"),
        (kessa(item("glock"), effects=["stunned"]), {}, "is stunned"),
        (kessa(item("glock"), inputs={"damage": 13}), {}, "is unconscious"),
        (kessa(item("m45"), levels=LONGSHOT), {"disarming_sniper_shot": True}, "at least 60 ft"),
        (kessa(item("m45"), levels=LONGSHOT), {"suppressive_fire": True}, "must be prepared"),
        (kessa(item("composite-bow"), ARROWS, levels=QUIVER), {"archery_disarm_1": True}, "in this mode"),
    ],
)
def test_refusals_come_before_any_die(attacker, options, message):
    with pytest.raises(Refused, match=message):
        resolve(attack(attacker, **options), Scripted())


@pytest.mark.parametrize("damage", ["1000d1000", "1d4+900000000"])
def test_odds_refuse_damage_too_large_to_count(damage):
    with pytest.raises(Refused, match="too large"):
        shots.odds(attack(kessa(item("glock", set={"damage": damage}))))


def small(entry, **fields):
    return item(entry, set={"damage": "1d2", **fields})


@pytest.mark.parametrize(
    "blow",
    [
        attack(kessa(small("9mm-smg")), foe(hp=4), shots=2),
        attack(kessa(small("9mm")), foe(hp=2), cover="half"),
        attack(kessa(small("spas-13")), foe(hp=12), distance=5),
        attack(kessa(small("m45"), levels=LONGSHOT), foe(td=30, hp=2), leg_shot=True),
        attack(kessa(small("frag-grenade")), foe(hp=5)),
        attack(kessa(small("exploding-shuriken", blast_damage="1d3")), foe(hp=8)),
        attack(kessa(small("glock")), foe(hp=2), foe()),
        attack(kessa(small("e-dagger")), kessa(effects=["paralyzed"]), death_blow=True),
        attack(kessa(inputs={"str.base": 4}), foe(hp=2), weapon="unarmed"),
    ],
)
def test_the_odds_equal_a_count_of_every_roll(blow):
    def drops(result):
        dead = any(each.data.get("entry") == "dead" for each in result.consequences)
        return dead or result.damage >= blow.target.values["hp.current"]

    assert 0 < assert_odds_match(shots, blow, drops).drop < 1


@pytest.mark.parametrize("weapon", RULESET.by_kind["weapon"])
def test_every_weapon_has_odds_and_resolves(weapon):
    bolts = item("crossbow-bolts", "carried", "bolts")
    blow = attack(kessa(item(weapon), ARROWS, bolts, levels=VANGUARD))
    result = resolve(blow, lambda sides, _purpose: sides)
    odds = shots.odds(blow)
    assert result.hit
    assert odds.damage[result.damage] > 0
    assert sum(odds.damage.values()) == pytest.approx(1)
