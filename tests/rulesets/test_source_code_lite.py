import pytest

from rules.engine.explain import Explainer
from rules.errors import Refused
from rules.fixtures import folders
from rules.offline import examples, ruleset_named, sheet_of
from tests.combat.pool_games import homebrew, item, warned
from tests.combat.soldiers import after, kessa, lasting, played, stock

RULESET = ruleset_named("source-code-lite")


def values(sheet, *keys):
    return tuple(sheet.values[key] for key in keys)


def hp(sheet):
    return sheet.values["hp.current"]


def spare(entry, quantity=1):
    return item(entry, "carried", entry, quantity=quantity)


def test_the_examples_are_finished_and_break_no_rule():
    sheets = [sheet_of(example["document"]) for example in examples(folders()[RULESET.key], RULESET)]
    left = [(s.warnings, *values(s, "ability_points.left", "skill_points.left", "levels.due")) for s in sheets]
    assert left == [([], 0, 0, 0)] * 3


def test_the_whole_book_is_there():
    counts = {"ability": 8, "race": 5, "archetype": 3, "skill": 31, "talent": 9 + 6, "arrow-type": 9, "status": 17}
    assert {kind: len(RULESET.by_kind[kind]) for kind in counts} == counts


def test_a_blank_character_is_on_its_feet():
    blank = sheet_of({"format": 1, "ruleset": RULESET.key, "name": "Nobody"})
    assert (*values(blank, "td", "hp.state", "levels.due"), blank.warnings) == (11, "ok", 1, [])


def test_a_gm_can_replace_the_assumed_modifier_table():
    assert "lost" in Explainer(kessa()).assumption("td")
    printed = kessa(packs=homebrew("table", "modifier", rows=[[0, 0], [20, 2]], assumed=""))
    assert (*values(printed, "str.mod", "td"), Explainer(printed).assumption("td")) == (0, 12, "")


def test_the_explanation_says_why_a_short_sword_is_at_minus_six():
    terms = Explainer(kessa(item("short-sword"))).terms("item.w.attack")
    assert (terms[-1].value, terms[-1].label) == (-6, "Outside the codex: no archetype knows Melee type 3")


@pytest.mark.parametrize(
    ("weapon", "levels", "expected"),
    [
        ("e-battle-axe", ["vanguard"], (5, "1d12+8", "20×3", 6, 1)),
        ("e-dagger", ["vanguard"] * 8, (14, "1d8+6", "20×2", 4, 1)),
        ("12-8mm-smg", ["vanguard"], (7, "2d4", "17–20×2", 40, 4)),
        ("composite-bow", ["vanguard"], (-1, "1d8+4", "20×3", 80, 1)),
        ("composite-bow", ["quiver"] * 2, (7, "1d8+4", "20×3", 80, 2)),
        ("hand-crossbow", ["quiver"] * 2, (5, "1d4+4", "18–20×3", 50, 1)),
        ("savage-32", ["longshot"] * 3, (10, "2d8+4", "20×4", 220, 1)),
        ("frag-grenade", ["vanguard"], (5, "4d6+4", "None", 50, 1)),
    ],
)
def test_weapons(weapon, levels, expected):
    names = ("attack", "damage", "critical", "range", "shots")
    assert values(kessa(item(weapon), levels=levels), *(f"item.w.{name}" for name in names)) == expected


def test_a_throwing_axe_needs_strength_for_its_range():
    assert [kessa(item("throwing-axe"), effects=e).values["item.w.range"] for e in ([], ["fatigued"])] == [40, 20]


def test_each_hand_takes_the_penalty_of_its_own_talent():
    gun, blade = item("glock"), item("e-dagger", id="b")
    mixed = kessa(gun, blade, picks={"talents": ["dual-wield-melee"]})
    assert values(mixed, "item.w.attack", "item.b.attack") == (-1, 1)
    assert kessa(gun, blade, levels=["vanguard"] * 10).values["item.w.attack"] == 16
    for other in (item("kite-shield", id="s"), item("stun-glove", "worn", "g")):
        assert kessa(gun, other).values["item.w.attack"] == 7
    assert values(kessa(item("shuriken", quantity=5)), "item.w.attack", "hands.free") == (5, 1)


def test_talents_set_the_unarmed_die_and_unarmed_combat_steps_it_up():
    talents = {"talents": ["unarmed-training", "improved-unarmed-training", "dual-wield-melee"]}
    master = kessa(levels=["vanguard"] * 8, picks=talents)
    assert values(kessa(levels=["longshot"]), "unarmed.damage", "unarmed.shots") == ("1d4+4", 1)
    assert values(master, "unarmed.damage", "unarmed.shots") == ("1d12+6", 3)


def test_armor_adds_across_body_slots_but_not_within_one():
    helmet = {"id": "h", "kind": "armor", "name": "Helmet", "state": "worn", "set": {"td": 1, "slots": ["head"]}}
    soldier = item("soldier-body-armor", "worn")
    dressed, doubled = kessa(soldier, helmet), kessa(soldier, item("light-armored-vest", "worn", "v"))
    assert (dressed.values["td"], warned(dressed)) == (22, [])
    assert (doubled.values["td"], warned(doubled)) == (21, ["item.v", "item.w"])


def test_overfilled_hands_and_quivers_and_misplaced_attachments_warn():
    assert warned(kessa(item("m45"), item("kite-shield", id="s"))) == ["hands.free"]
    assert warned(kessa(item("m45", hands=1))) == ["item.w"]
    assert warned(kessa(item("glock", mods=["reflex-scope"]))) == ["item.w"]
    assert warned(kessa(item("composite-quiver", "worn"), spare("basic-arrows", 31) | {"inside": "w"})) == ["item.w"]


def test_each_halving_of_speed_applies_and_rounds_down():
    assert kessa(race="veisuva", effects=["fatigued", "leg-shot"]).values["speed"] == 1


@pytest.mark.parametrize(
    ("damage", "effects", "expected"),
    [
        (12, [], ("ok", 17)),
        (13, [], ("unconscious", 11)),
        (22, [], ("dying", 11)),
        (22, ["stabilized"], ("dying", 17)),
        (23, ["stabilized"], ("dead", 11)),
    ],
)
def test_going_down(damage, effects, expected):
    assert values(kessa(inputs={"damage": damage}, effects=effects), "hp.state", "td") == expected


def test_the_dying_lose_one_a_round_until_healing_stabilizes_them():
    dying = after(kessa(inputs={"damage": 16}), "bleed-out")
    healed = after(dying, "heal", amount=3)
    assert (hp(dying), hp(healed), hp(after(healed, "next-round"))) == (-4, -1, -1)
    assert hp(after(after(healed, "damage", amount=1), "next-round")) == -3
    assert lasting(after(healed, "heal", amount=2)) == {}
    assert after(dying, "wait", hours=2).values["hp.state"] == "dead"


@pytest.mark.parametrize(("con", "effects", "healed"), [(22, [], 12), (10, [], 1), (22, ["bleeding"], 0)])
def test_an_hour_of_rest(con, effects, healed):
    hurt = kessa(levels=["vanguard"] * 4, inputs={"con.base": con, "damage": 15}, effects=effects)
    assert hp(after(hurt, "rest", hours=1)) - hp(hurt) == healed


def test_two_hours_of_rest_end_fatigue():
    tired = kessa(effects=["fatigued"])
    assert [list(lasting(after(tired, "rest", hours=hours))) for hours in (1, 2)] == [["fatigued"], []]


@pytest.mark.parametrize(
    ("feet", "water", "dice"), [(20, False, 0), (50, False, 3), (900, False, 50), (90, True, 0), (110, True, 9)]
)
def test_falling(feet, water, dice):
    assert after(kessa(), "fall", dice=[2] * dice, feet=feet, water=water).values["damage"] == 2 * dice


def test_bleeding_ticks_and_pressure_holds_it_for_one_turn():
    cut = kessa(effects=[{"entry": "bleeding", "set": {"per_round": "2"}}])
    held = after(after(cut, "staunch"), "bleed")
    assert (hp(after(cut, "bleed")), hp(held), hp(after(held, "bleed"))) == (11, 13, 11)


def test_a_round_without_the_tracker_ticks_everything_and_passes_time():
    alight = kessa(race="vainus", inputs={"damage": 5}, effects=["bleeding", {"entry": "burning", "seconds": 10}])
    later = after(alight, "next-round", dice=[4])
    assert (hp(later), lasting(later)) == (8 + 2 - 1 - 4, {"bleeding": None})


def test_a_vainus_regenerates_only_while_conscious():
    assert [hp(after(kessa(race="vainus", inputs={"damage": d}), "next-round")) for d in (1, 5, 13)] == [13, 10, 0]


def test_a_flash_stuns_a_vainus_until_a_save_succeeds():
    assert lasting(after(kessa(race="vainus"), "dazzle", dice=[10])) == {}
    assert lasting(after(kessa(race="vainus"), "dazzle", dice=[9, 2, 10])) == {"stunned": 20}


@pytest.mark.parametrize(("face", "does"), list(enumerate(["themselves", "nothing", "nearest", "normally"], 1)))
def test_confusion(face, does):
    assert does in played(kessa(effects=["confused"]), "confusion", dice=[face])[1]


def test_a_medkit_heals_and_loses_a_use():
    sheet = kessa(spare("medkit-basic"), levels=["vanguard"] * 4, inputs={"damage": 30}, effects=["bleeding"])
    once = after(sheet, "treat", "medkit-basic")
    assert (*values(once, "damage", "item.medkit-basic.uses_left"), lasting(once)) == (5, 2, {})
    on_another = after(once, "treat", "medkit-basic", self=False)
    last = after(on_another, "treat", "medkit-basic")
    assert (on_another.values["damage"], last.values["damage"], stock(last)) == (5, 0, {})


def test_a_defibrillator_brings_the_dying_to_one():
    revived = after(kessa(spare("defibrillator"), inputs={"damage": 20}), "defibrillate", "defibrillator", self=True)
    assert values(revived, "hp.current", "item.defibrillator.uses_left") == (1, 4)


def test_morphine_takes_damage_first_and_wears_off():
    hurt = after(after(kessa(spare("morphine")), "take-morphine", "morphine"), "damage", amount=15)
    assert (*values(hurt, "hp.temp", "hp.current"), lasting(hurt)) == (5, 13, {"morphine": 60})
    assert values(after(hurt, "wait", hours=1), "hp.temp", "hp.current") == (0, 13)


def test_a_fourth_dose_risks_an_addiction_that_deepens_and_kills():
    sheet = kessa(spare("morphine", 5))
    for _ in range(3):
        sheet = after(sheet, "take-morphine", "morphine")
    assert "addicted" not in lasting(after(sheet, "take-morphine", "morphine", dice=[8]))
    hooked = after(sheet, "take-morphine", "morphine", dice=[7])
    later = [after(hooked, "wait", hours=hours) for hours in (7, 8, 72, 168)]
    assert [values(s, "initiative", "hp.state") for s in later] == [(4, "ok"), (0, "ok"), (-4, "ok"), (-4, "dead")]
    assert after(later[2], "take-morphine", "morphine").values["initiative"] == 4


def test_reloading_takes_the_right_ammunition():
    gun = item("glock", set={"fired": 5})
    partly = after(kessa(gun, spare("10mm-bullets", 3), spare("9mm-bullets", 9)), "reload", "w")
    assert (partly.values["item.w.loaded"], stock(partly)) == (4, {"glock": 1, "9mm-bullets": 9})
    with pytest.raises(Refused, match=r"spare ammunition \(10mm\)"):
        after(partly, "reload", "w")
    laser = after(kessa(item("laser-pistol", set={"fired": 8}), spare("small-charge-battery", 2)), "reload", "w")
    assert (laser.values["item.w.loaded"], stock(laser)["small-charge-battery"]) == (8, 1)
    quick = kessa(gun, spare("10mm-bullets", 9), picks={"talents": ["quick-reload"]})
    assert "a rapid action" in played(quick, "reload", "w")[1]


def test_an_arrow_formula_uses_up_its_materials():
    parts = spare("basic-arrows", 5), spare("microshocker", 2)
    archer = kessa(*parts, levels=["quiver"] * 2, picks={"arrow-types": ["shock-arrow"]})
    assert stock(after(archer, "craft-shock-arrow", count=2)) == {"basic-arrows": 3, "shock-arrow": 2}
    with pytest.raises(Refused, match="3 × Microshocker"):
        after(archer, "craft-shock-arrow", count=3)
    with pytest.raises(Refused, match="not possible"):
        after(archer, "craft-smoke-arrow")


def test_adrenaline_rush_lasts_by_strength_and_then_waits():
    rushing = after(kessa(levels=["vanguard"] * 3), "adrenaline-rush-1")
    assert values(rushing, "td", "speed") == (21, 8)
    assert lasting(rushing) == {"adrenaline-rush-1": 40, "Adrenaline Rush 1 cooldown": 7200}
    with pytest.raises(Refused, match="cooling down"):
        after(after(rushing, "wait", hours=1), "adrenaline-rush-1")


def test_the_energy_shield_runs_for_six_turns_and_recharges_for_two():
    sheet, defenses = kessa(item("e-shield")), []
    for _ in range(9):
        if "e-shield-recharging" not in lasting(sheet):
            sheet = after(sheet, "drain-shield")
        defenses.append(sheet.values["td"])
        sheet = after(sheet, "next-round") if lasting(sheet) else sheet
    assert defenses == [21] * 6 + [17] * 2 + [21]


def test_a_shale_sword_splits_into_two_blades_with_no_penalty():
    split = after(kessa(item("shale-sword")), "split", "w")
    assert values(split, "item.w.attack", "item.w.damage", "item.w.shots") == (5, "1d6+4", 2)
    assert after(split, "join", "w").values["item.w.damage"] == "1d10+4"
