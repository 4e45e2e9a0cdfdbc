"""Mistakes in numbers that other character sheets have made."""

from contextvars import copy_context

import pytest
from django.urls import reverse

from rules.engine.explain import Explainer
from rules.errors import Refused
from rules.offline import sheet_of
from sheets.typed import decimal_mark, read_number
from tests.commands.helpers import item, refusal
from tests.rulesets.heroes import hero


def thing(id, weight, fields=(), **more):
    return {"id": id, "name": id, "set": {"weight": weight, **dict(fields)}, **more}


def test_weight_through_nested_containers():
    bag = thing("bag", 15, {"weightless_contents": True}, inside="pack")
    assert hero(items=[thing("pack", 5), bag, thing("anvil", 100, inside="bag")]).values["load.carried"] == 20


def test_a_container_that_is_put_down_takes_its_contents(make, run):
    tam = make("srd5", items=[thing("pack", 5), thing("pot", 7, inside="pack"), thing("hat", 1)])
    assert tam.sheet().values["load.carried"] == 13
    assert run(tam, "set_item", item="pack", key="state", value="left").values["load.carried"] == 1


def test_containment_loops_are_refused(make, run):
    with pytest.raises(Refused, match="inside itself"):
        hero(items=[thing("a", 1, inside="b"), thing("b", 1, inside="a")])
    tam = make("srd5", items=[thing("a", 1, inside="b"), thing("b", 1)])
    assert "inside itself" in refusal(run, tam, "set_item", item="b", key="inside", value="a").message


def test_part_of_a_bundle_weighs_its_share():
    assert hero(items=[item("crossbow-bolt", quantity=19)]).values["load.carried"] == 1.425


def test_tenths_add_exactly(make, run):
    assert hero(items=[thing(id, 0.1) for id in "abc"]).values["load.carried"] == 0.3
    tam = make("srd5", inputs={"money.sp": 3})
    for _ in range(3):
        values = run(tam, "buy", name="Bun", price=0.1).values
    assert (values["money.sp"], values["money.cp"]) == (0, 0)


def test_rounding_below_zero():
    values = hero(inputs={"str.base": 9, "dex.base": 7}).values
    assert (values["str.mod"], values["dex.mod"]) == (-1, -2)


def test_a_bonus_typed_as_text_is_a_number(make, run):
    tam = make("srd5", inputs={"dex.base": 8})
    assert run(tam, "add_custom_effect", name="Luck", target="initiative", amount="0").values["initiative"] == -1


def test_of_same_type_bonuses_the_lesser_is_shown_as_not_counted():
    effects = [{"name": f"Hide {n}", "modifiers": [{"target": "ac", "add": n, "type": "natural"}]} for n in (2, 3)]
    sheet = sheet_of({"format": 1, "ruleset": "srd5", "name": "Tam", "effects": effects})
    assert sheet.values["ac"] == 13
    assert [(term.label, term.value) for term in Explainer(sheet).terms("ac") if not term.applied] == [("Hide 2", 2)]


def test_a_change_reaches_back_through_every_level(make, run):
    assert hero(fighter=5, inputs={"con.base": 16}).values["hp.max"] - hero(fighter=5).values["hp.max"] == 5
    tam = make("source-code-lite", inputs={"int.base": 14}, levels=[{"entry": "longshot"}] * 5)
    before = tam.sheet().values["skill_points.left"]
    assert run(tam, "set", key="int.base", value=16).values["skill_points.left"] - before == 3 + 4  # Level 1 triples.


def test_plate_ignores_a_poor_dexterity():
    assert hero(inputs={"dex.base": 8}, items=[item("plate-armor", state="worn")]).values["ac"] == 18


def test_every_way_to_equip_gives_the_same_sheet(make, run, owner, client_of):
    imported = make("srd5", items=[item("plate-armor", state="worn")])
    expected, client = imported.sheet().to_json(), client_of(owner)
    assert expected["values"]["ac"] == 18
    run(imported, "set_item", item="plate-armor", key="state", value="left")
    assert run(imported, "undo").to_json() == expected

    equip = {"command": "set_item", "item": "plate-armor", "key": "state", "value": "worn", "revision": 1}
    by_page, by_rest = (make("srd5", items=[item("plate-armor")]) for _ in range(2))
    client.post(reverse("sheet-command", args=[by_page.id]), equip, content_type="application/json")
    client.post(f"/api/v1/characters/{by_rest.id}/commands/", equip, content_type="application/json")
    for each in (by_page, by_rest):
        assert client.get(f"/api/v1/characters/{each.id}/sheet/").json() == expected | {"revision": 2}


@pytest.mark.parametrize(("ruleset", "level", "after"), [("source-code-lite", "vanguard", -1), ("srd5", "fighter", 3)])
def test_healing_from_below_zero(make, run, ruleset, level, after):
    tam = make(ruleset, inputs={"con.base": 14}, levels=[{"entry": level}])
    run(tam, "damage", amount=tam.sheet().values["hp.max"] + 4)
    assert run(tam, "heal", amount=3).values["hp.current"] == after


@pytest.mark.parametrize(
    ("typed", "english", "german"),
    [("1,5", None, 1.5), ("1.5", 1.5, None), ("2,000", 2000, 2), ("2.000", 2, 2000), ("+3", 3, 3), (" −3 ", -3, -3)],
)
def test_numbers_are_read_by_locale_or_refused(typed, english, german):
    for mark, expected in ((".", english), (",", german)):
        context = copy_context()
        context.run(decimal_mark.set, mark)
        if expected is None:
            with pytest.raises(Refused, match=f"“{typed}” is not a number"):
                context.run(read_number, typed)
        else:
            assert context.run(read_number, typed) == expected
