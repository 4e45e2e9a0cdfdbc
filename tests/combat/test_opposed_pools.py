import pytest

from combat.attacks import build_attack, quick_target, resolve
from combat.mechanics import opposed_pools
from rules.errors import Refused
from tests.combat.brute_force import Scripted, assert_odds_match, resolve_with
from tests.combat.pool_games import applied, dean, homebrew, item

SWORD, TWO_HANDED = item("long-sword"), item("long-sword", hands=2)


def attack(attacker, target, weapon="w", **options):
    return build_attack(attacker, weapon, [target], options)


def fight(attack, ours, theirs):
    """Each side is its hits and its dice."""
    return resolve_with(
        opposed_pools, attack, *(f for hits, n in (ours, theirs) for f in [5] * hits + [4] * (n - hits))
    )


@pytest.mark.parametrize(("weapon", "hits", "damage"), [(TWO_HANDED, 5, 4), (SWORD, 5, 3), (TWO_HANDED, 2, 0)])
def test_net_hits_are_damage_with_one_more_for_two_handing(weapon, hits, damage):
    blow = attack(dean(weapon), dean())
    result = fight(blow, (hits, 10), (2, 7))
    assert (result.damage, result.hit) == (damage, damage > 0)
    assert applied(blow, result)[1].values["damage"] == damage


def test_fifteen_dice_against_twelve():
    target = quick_target(dean().ruleset, {"soak": 12})
    assert opposed_pools.odds(attack(dean(SWORD), target, bonus=5)).any_hit == pytest.approx(0.5799, abs=5e-5)


def test_the_defender_chooses():
    result = fight(attack(dean(SWORD), dean(), defense="dodge"), (1, 10), (0, 3))
    assert "Dean's Dodge, 3 dice: rolled 4 4 4, which is 0 hits." in result.steps


def test_a_non_lethal_attack_loses_three_dice_and_knocks_out():
    blow = attack(dean(SWORD), dean(inputs={"damage": 11}), aim="non-lethal")
    assert applied(blow, fight(blow, (2, 7), (0, 7)))[1].values["hp.state"] == "knocked out"


def test_two_handing_gives_two_dice_against_being_disarmed():
    blow = attack(dean(), dean(TWO_HANDED), "unarmed", aim="disarm")
    target = applied(blow, fight(blow, (3, 10), (2, 9)))[1]
    assert (target.values["hands.free"], target.values["damage"]) == (2, 0)


def test_grappling():
    blow = attack(dean(item("combat-knife")), dean(), aim="grapple")
    assert applied(blow, fight(blow, (1, 9), (0, 7)))[1].scope.has("status.grappled")


def test_concealment_holds_on_a_tie():
    watcher = dean(inputs={"skill.physical-awareness.ranks": 3})
    hiding = attack(dean(item("long-sword", "carried")), watcher, aim="conceal")
    opposed_pools.check_ready(hiding)
    assert fight(hiding, (2, 9), (2, 5)).summary == "Long Sword goes unnoticed."
    assert fight(hiding, (2, 9), (3, 5)).summary == "Long Sword is noticed."
    armored = attack(dean(item("heavy-armor", "worn")), watcher, "unarmed", aim="conceal-armor")
    assert opposed_pools.odds(armored).any_hit == pytest.approx((2 / 3) ** 5)


def test_a_fantastical_weapon_is_found_by_spirit_until_it_is_in_hand():
    seer, mods = dean(inputs={"skill.spiritual-awareness.ranks": 4}), ["fantastical-weapon"]
    assert fight(attack(dean(item("long-sword", "carried", mods=mods)), seer, aim="conceal"), (0, 9), (0, 6)).hit
    assert not resolve_with(opposed_pools, attack(dean(item("long-sword", mods=mods)), seer, aim="conceal")).hit


def test_only_a_spirit_slayer_hits_a_spirit():
    spirit, slayer = dean(effects=["immaterial"]), dean(item("long-sword", mods=["spirit-slayer"]))
    assert assert_odds_match(opposed_pools, attack(dean(SWORD), spirit)).any_hit == 0
    assert fight(attack(slayer, spirit), (1, 10), (0, 7)).damage == 1
    assert not fight(attack(slayer, spirit, aim="conceal-slayer"), (0, 9), (1, 2)).hit


@pytest.mark.parametrize(
    ("aim", "bonus"), [("damage", -7), ("non-lethal", -5), ("disarm", -5), ("grapple", -20), ("conceal", -7)]
)
def test_odds_equal_a_count_of_every_roll(aim, bonus):
    target = quick_target(dean().ruleset, {"dodge": 1, "parry": 1, "soak": 1, "hp.max": 3})
    blow = attack(dean(TWO_HANDED), target, aim=aim, bonus=bonus, defense_bonus=-2 if aim == "conceal" else 0)
    assert_odds_match(opposed_pools, blow, drops=lambda result: result.damage >= 3)


def test_a_house_rule_changes_what_a_hit_is():
    attacker = dean(SWORD, packs=homebrew("input", "rule.hit", default=4))
    assert opposed_pools.odds(attack(attacker, dean(), defense_bonus=-7)).mean_damage == pytest.approx(5)


@pytest.mark.parametrize(
    ("attacker", "weapon", "why"),
    [
        (dean(item("long-sword", "carried")), "w", "Long Sword is not in hand"),
        (dean(TWO_HANDED), "unarmed", "no empty hand"),
        (dean(SWORD, inputs={"damage": 13}), "w", "Dean is down"),
    ],
)
def test_refusals(attacker, weapon, why):
    with pytest.raises(Refused, match=why):
        resolve(attack(attacker, dean(), weapon), Scripted())
