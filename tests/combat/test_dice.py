import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from combat.dice import DieNeeded, roll_notation, roll_value, with_typed_dice
from rules.errors import Refused
from tests.combat.brute_force import Scripted
from tests.combat.pool_games import homebrew, item, oru


def free(text, faces):
    return with_typed_dice(faces, lambda roller: roll_notation(text, roller))


def rolled(sheet, key, faces, **how):
    return with_typed_dice(faces, lambda roller: roll_value(sheet, key, roller, **how))


def kept(result):
    return [die.face for die in result.dice if die.kept]


@pytest.mark.parametrize(
    ("text", "faces", "expression", "counted", "total"),
    [
        ("2d6+3", "4 5", "2d6+3", [4, 5], 12),
        (" 4D6 KH 3 ", "3, 1, 6, 1", "4d6kh3", [3, 1, 6], 10),
        ("2d20kl − 1", "17;4", "2d20kl1-1", [4], 3),
        ("d%", "100", "1d100", [100], 100),
        ("-d4+2d8k", "3 2 7", "-1d4+2d8kh1", [3, 7], 4),
        ("0", "", "0", [], 0),
    ],
)
def test_notation(text, faces, expression, counted, total):
    result = free(text, faces)
    assert (result.expression, kept(result), result.total) == (expression, counted, total)
    assert json.loads(json.dumps(result.to_json())) == result.to_json()


@pytest.mark.parametrize(
    ("text", "why"),
    [
        ("1000000d6", "At most 1,000 dice"),
        ("600d6-600d6", "At most 1,000 dice"),
        ("1d6+1d0", "from 1 to 1,000 sides"),
        ("0d6", "at least one die"),
        ("2d6kh3", "no more than the 2"),
        ("2d6+", "missing"),
        ("", "missing"),
        ("2d6*2", "“\\*” does not belong"),
        ("9" * 50, "at most 1,000,000,000"),
        ("1+" * 200 + "1", "at most 200 characters"),
    ],
)
def test_bad_notation_is_refused_before_any_die_is_rolled(text, why):
    with pytest.raises(Refused, match=why):
        roll_notation(text, Scripted())


NEARLY_DICE = st.lists(st.sampled_from(["+4d6", "-d%", "+3", "kh", "kl2", "0", " "]), max_size=5).map("".join)


@settings(max_examples=300, derandomize=True, deadline=None, database=None)
@given(st.text("0123dDkhl%+-− ", max_size=12) | st.text(st.characters(), max_size=8) | NEARLY_DICE)
def test_any_text_is_refused_or_rolls_as_its_expression_does(text):
    def highest(sides, purpose):
        return sides

    try:
        result = roll_notation(text, highest)
    except Refused as refusal:
        assert refusal.field == "dice"
    else:
        assert roll_notation(result.expression, highest) == result


@pytest.mark.parametrize(
    ("edge", "faces", "expression", "total"),
    [(0, "4", "1d10+7", 11), (1, "4 9", "2d10kh1+7", 16), (-3, "4 9", "2d10kl1+7", 11)],
)
def test_a_sum(edge, faces, expression, total):
    result = rolled(oru(), "initiative", faces, edge=edge)
    assert (result.label, result.expression, result.total) == ("Initiative", expression, total)


def test_a_values_own_edge_cancels_the_players_however_large():
    sheet = oru(packs=homebrew("value", "initiative", edge=-2))
    assert rolled(sheet, "initiative", "3 8").total == 10
    assert rolled(sheet, "initiative", "10", edge=1).outcome == "Natural 10"


def test_a_cut_comes_off_the_whole_total_rounded_down():
    result = rolled(oru(packs=homebrew("value", "initiative", cut=12)), "initiative", "5 3", bonus="1d4")
    assert (result.total, result.outcome) == (13, "15 less 12%")


def test_a_value_that_is_dice():
    sheet = oru(packs=homebrew("value", "resistance", type="dice", formula="2d4", roll="dice"))
    assert rolled(sheet, "resistance", "1 2", bonus="−1").total == 9
    assert kept(rolled(sheet, "resistance", "1 2 4 3", edge=1)) == [4, 3]


def test_a_pool_rolls_again_and_takes_its_bonus_as_dice():
    result = rolled(oru(item("tiny-ranged-weapon")), "item.w.pool", "10 8 7 10 3", bonus="-1")
    assert (result.label, result.expression, kept(result)) == ("Tiny Ranged Weapon: Attack pool", "3d10", [10, 8, 10])
    assert rolled(oru(effects=["blinded"]), "skill.melee", "5 1").outcome == "No successes: a botch"


@pytest.mark.parametrize(
    ("overrides", "key", "bonus", "why"),
    [
        ({}, "speed", "", "not something to roll"),
        ({}, "damage", "", "not something to roll"),
        ({}, "skill.mele", "", "Did you mean"),
        ({}, "skill.melee", "two", "bonus: "),
        ({}, "skill.melee", "5000", "At most 1,000 dice"),
        ({"again": 1}, "skill.melee", "", "at most half"),
    ],
)
def test_what_cannot_be_rolled(overrides, key, bonus, why):
    with pytest.raises(Refused, match=why):
        roll_value(oru(overrides=overrides), key, Scripted(), bonus=bonus)


def test_too_few_real_dice_name_the_next():
    with pytest.raises(DieNeeded, match="Die 4 is still needed: a d10 for “Strength, rolled again”"):
        rolled(oru(), "str.score", [10, 2, 3])


@pytest.mark.parametrize(
    ("faces", "why"), [("3 7", "cannot show 7"), ("0 1", "cannot show 0"), ("1 2 3", "takes 2, not 3"), ("1 x", "“x”")]
)
def test_wrong_real_dice(faces, why):
    with pytest.raises(Refused, match=why):
        free("2d6", faces)
