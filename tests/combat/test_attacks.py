import json
from argparse import Namespace

import pytest

from combat.attacks import build_attack, checked_options, mechanic_of, quick_target
from combat.consequences import apply_consequences
from combat.mechanics.base import Consequence, Option
from combat.odds_command import odds
from rules.errors import Refused
from tests.combat.pool_games import dean, draft_of, item, oru

OPTIONS = [
    Option("range", "Range", 10, least=-5, most=100),
    Option("aimed", "Aimed", False),
    Option("mode", "Mode", "single", (("single", "Single"), ("burst", "Burst"))),
]


def test_options_take_their_defaults_and_are_read_from_text():
    assert checked_options(OPTIONS, {"range": ""}) == {"range": 10, "aimed": False, "mode": "single"}
    for given in ({"range": " −3", "aimed": "on", "mode": "burst"}, {"range": -3, "aimed": True, "mode": "burst"}):
        assert checked_options(OPTIONS, given) == {"range": -3, "aimed": True, "mode": "burst"}


@pytest.mark.parametrize(
    ("key", "given"),
    [("range", 101), ("range", "1,5"), ("range", True), ("range", [1]), ("aimed", "maybe"), ("mode", "x"), ("wind", 1)],
)
def test_a_bad_option_is_refused_by_name(key, given):
    with pytest.raises(Refused) as refusal:
        checked_options(OPTIONS, {key: given})
    assert refusal.value.field == key


@pytest.mark.parametrize(
    ("weapon", "targets", "why"),
    [("axe", [dean()], "There are: unarmed"), ("unarmed", [], "Choose a target"), ("unarmed", [oru()], "not a char")],
)
def test_a_bad_weapon_or_target(weapon, targets, why):
    with pytest.raises(Refused, match=why):
        build_attack(dean(), weapon, targets)


@pytest.mark.parametrize("name", ["base", "os", "../x", ""])
def test_homebrew_can_name_only_a_real_mechanic(name):
    sheet = dean(packs=[{"key": "house", "name": "House", "data": {"mechanic": name}}])
    with pytest.raises(Refused, match="attack mechanic"):
        mechanic_of(sheet.ruleset)


def test_a_quick_target_has_its_numbers():
    values = quick_target(dean().ruleset, {"parry": "9", "hp.max": 4}).values
    assert (values["defense"], values["dodge"], values["hp.current"]) == (9, 6, 4)


def test_every_kind_of_consequence():
    attacker = draft_of(oru(item("tiny-weapon", quantity=3), item("rations", "carried", "food", quantity=5)))
    target = draft_of(oru(effects=["prone"]))
    consequences = [
        Consequence("attacker", "take", data={"quantity": 2}, item="food"),
        Consequence("attacker", "drop", item="w"),
        Consequence("attacker", "field", "damage", {"by": 2}, "w"),
        Consequence("attacker", "field", "damage", {"by": 1}, "w"),
        Consequence(0, "action", "damage", {"amount": 99}),
        Consequence(1, "action", "damage", {"amount": 2}),
        Consequence(1, "adjust", "dodge.spent", {"by": 1}),
        Consequence(1, "effect", data={"entry": "blinded", "seconds": 6}),
        Consequence(1, "end-effect", "prone"),
    ]
    apply_consequences(consequences, attacker, [None, target])
    assert attacker.character["items"] == [
        item("tiny-weapon", set={"damage": 4}),
        item("tiny-weapon", id="b"),
        {"id": "a", "entry": "tiny-weapon"},
        item("rations", "carried", "food", quantity=3),
    ]
    assert (target.input("damage"), target.input("dodge.spent")) == (2, 1)
    assert target.character["effects"] == [{"entry": "blinded", "seconds": 6, "id": "a"}]


@pytest.fixture
def files(tmp_path):
    (file := tmp_path / "dean.json").write_text(json.dumps(dean(item("long-sword", "carried")).character))
    return {"attacker": file, "target": file}


def test_the_odds_command(files, capsys):
    odds(Namespace(**files, weapon="w", options=["bonus=-8", "defense_bonus=-7"]))
    answer = json.loads(capsys.readouterr().out)
    assert answer.pop("damage") == pytest.approx({"0": 4 / 9, "1": 4 / 9, "2": 1 / 9})
    assert answer == pytest.approx({"any_hit": 5 / 9, "mean_damage": 2 / 3, "drop": 0})


@pytest.mark.parametrize(
    ("weapon", "options", "why"), [("axe", None, r"dean\.json: Dean has no weapon"), ("w", ["bonus"], "KEY=VALUE")]
)
def test_the_odds_command_names_the_cause(files, weapon, options, why):
    with pytest.raises(Refused, match=why):
        odds(Namespace(**files, weapon=weapon, options=options))


def test_a_second_target_is_refused_where_it_would_be_ignored():
    with pytest.raises(Refused, match="one target"):
        build_attack(dean(), "unarmed", [dean(), dean()])
