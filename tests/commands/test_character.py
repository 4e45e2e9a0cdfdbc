import pytest

from tests.commands.helpers import refusal, stacks


@pytest.fixture
def wizard(make):
    return make("srd5", inputs={"con.base": 14, "int.base": 16}, levels=[{"entry": "wizard"}] * 3)


def test_an_input_and_the_name_are_set(kessa, run):
    assert run(kessa, "set", key="str.base", value=" +12 ").values["str.mod"] == 1
    run(kessa, "set", key="name", value=" Kess ")
    assert (kessa.name, kessa.changes.latest("revision").summary) == ("Kess", "Name: Kessa → Kess")


def test_money_is_adjusted(kessa, run):
    run(kessa, "adjust", key="money.metz", by="2,000")
    assert run(kessa, "adjust", key="money.metz", by="−3").values["money.metz"] == 1997


def test_damage_takes_temporary_hit_points_first_and_healing_stops_at_the_maximum(kessa, run):
    run(kessa, "set", key="hp.temp", value=3)
    values = run(kessa, "damage", amount=5).values
    assert (values["hp.temp"], values["hp.current"]) == (0, 11)
    assert run(kessa, "heal", amount=50).values["hp.current"] == 13


def test_hit_points_are_set_exactly(kessa, run):
    assert run(kessa, "set_hp", value=-2).values["hp.state"] == "dying"
    assert refusal(run, kessa, "set_hp", value=14).message == "That is above the maximum of 13."


def test_levels_are_added_rolled_and_removed(wizard, run):
    assert wizard.sheet().values["hp.max"] == 20
    assert run(wizard, "add_level", entry="fighter", hp_roll=10).values["hp.max"] == 32
    assert run(wizard, "set_hp_roll", level=4, value="").values["hp.max"] == 28
    assert run(wizard, "set_hp_roll", level=2, value="1").values["hp.max"] == 25
    assert refusal(run, wizard, "set_hp_roll", level=2, value=7).message == "A d6 cannot show 7."
    assert run(wizard, "remove_level", level=2).values["hp.max"] == 22
    assert refusal(run, wizard, "remove_level", level=4).field == "level"


def test_a_single_choice_is_replaced_and_others_add_up(wizard, run):
    for slot, option in [("race", "human"), ("race", "hill-dwarf"), ("skills", "arcana"), ("skills", "history")] * 2:
        run(wizard, "pick", slot=slot, option=option)
    run(wizard, "unpick", slot="skills", option="arcana")
    assert wizard.document["picks"] == {"race": ["hill-dwarf"], "skills": ["history"]}


def test_one_kit_of_each_group_is_taken(kessa, run):
    assert run(kessa, "take_kit", kit="metz").values["money.metz"] == 2000
    run(kessa, "take_kit", kit="vanguard-glocks")
    assert stacks(kessa, "glock") == [1, 1]
    assert "taken already" in refusal(run, kessa, "take_kit", kit="vanguard-carbine").message


def test_a_condition_is_renewed_and_never_doubled(kessa, run):
    run(kessa, "add_effect", entry="stunned", rounds=1)
    assert run(kessa, "add_effect", entry="stunned", rounds=3).values["td"] < 21
    assert [effect["seconds"] for effect in kessa.document["effects"]] == [30]
    assert run(kessa, "remove_effect", entry="stunned").values["td"] == 21


def test_an_effect_ends_when_its_time_is_up(kessa, run):
    assert run(kessa, "add_custom_effect", name="Weave", target="td", amount="+2").values["td"] == 23
    run(kessa, "set_duration", effect=kessa.document["effects"][0]["id"], hours=1.5)
    assert run(kessa, "act", action="rest", params={"hours": 1}).values["td"] == 23
    assert run(kessa, "act", action="rest", params={"hours": 1}).values["td"] == 21
    assert "Weave ends." in kessa.changes.latest("revision").summary


def test_a_field_of_an_effect_changes_what_it_does(kessa, run):
    run(kessa, "add_effect", entry="bleeding")
    run(kessa, "set_effect_field", effect=kessa.document["effects"][0]["id"], key="per_round", value="4")
    assert run(kessa, "act", action="next-round").values["hp.current"] == 9


def test_a_modifier_is_added_to_an_item_and_removed(kessa, run):
    assert run(kessa, "add_modifier", item="armor", target="td", amount="level + 1").values["td"] == 23
    assert run(kessa, "remove_modifier", item="armor", index=0).values["td"] == 21
    assert refusal(run, kessa, "remove_modifier", item="armor", index=0).field == "index"


def test_a_modifier_that_makes_a_circle_is_refused(kessa, run):
    assert "td" in refusal(run, kessa, "add_modifier", item="armor", target="dur.score", amount="td").message


def test_an_override_carries_through_until_it_is_taken_away(kessa, run):
    assert run(kessa, "override", key="dur.mod", value="0", reason="Cursed").values["td"] == 14
    assert run(kessa, "override", key="item.rifle.damage", value="2D6 + 1").values["item.rifle.damage"] == "2d6+1"
    assert run(kessa, "override", key="dur.mod").values["td"] == 21


def test_a_long_rest_restores_slots_and_hit_points(wizard, run):
    rested = wizard.sheet().values
    run(wizard, "damage", amount=7)
    spent = run(wizard, "act", action="spend-slot", params={"level": 2}).values
    assert run(wizard, "act", action="short-rest").values == spent != rested
    assert run(wizard, "act", action="long-rest").values == rested


@pytest.mark.parametrize(
    ("command", "fields", "field", "words"),
    [
        ("sett", {}, "command", "Did you mean “set”?"),
        ("set", {"key": "str.base"}, "value", "required"),
        ("set", {"key": "str.base", "value": 1, "colour": "red"}, "colour", "not known"),
        ("set", {"key": "str.bsae", "value": 1}, "key", "Did you mean “str.base”?"),
        ("set", {"key": "td", "value": 1}, "key", "worked out"),
        ("set", {"key": "str.base", "value": "strong"}, "value", "not a number"),
        ("set", {"key": "str.base", "value": 1.5}, "value", "whole"),
        ("set", {"key": "str.base", "value": True}, "value", "number"),
        ("set", {"key": "str.base", "value": 10**30}, "value", "sensible"),
        ("set", {"key": "name", "value": " "}, "value", "needs a name"),
        ("set", {"key": "name", "value": 7}, "value", "text"),
        ("set", {"key": "notes", "value": "a\x00"}, "value", "cannot be stored"),
        ("set", {"key": "notes", "value": "a", "request_id": "1"}, "request_id", "UUID"),
        ("adjust", {"key": "notes", "by": 1}, "key", "Only a number"),
        ("adjust", {"key": "money.metz", "by": float("nan")}, "by", "finite"),
        ("damage", {"amount": -1}, "amount", "0"),
        ("damage", {"amount": 0.5}, "amount", "whole"),
        ("pick", {"slot": "race", "option": "elf"}, "option", "no option"),
        ("add_level", {"entry": "wizard"}, "entry", "no class"),
        ("add_effect", {}, "name", "needs a name"),
        ("add_custom_effect", {"name": "X", "target": "tdd", "amount": 1}, "target", "tdd"),
        ("add_custom_effect", {"name": "X", "target": "td", "amount": "level +"}, "amount", "ends too early"),
        ("add_custom_effect", {"name": "X", "target": "td", "amount": "1 / damage"}, "", "divides by zero"),
        ("remove_effect", {"effect": "gone"}, "effect", "no longer"),
        ("override", {"key": "str.base", "value": 1}, "key", "no worked-out value"),
        ("act", {"action": "dance"}, "action", "no action"),
        ("act", {"action": "reload"}, "action", "not possible"),
        ("act", {"action": "rest", "params": {"hours": -1}}, "hours", "below"),
        ("act", {"action": "rest", "params": {"days": 1}}, "days", "no parameter"),
    ],
)
def test_bad_input_is_refused_by_name(kessa, run, command, fields, field, words):
    refused = refusal(run, kessa, command, **fields)
    assert refused.field == field
    assert words in refused.message
