import pytest

from tests.commands.helpers import item, refusal, stacks, stored


def material(entry, rarity, quantity=1):
    return item(entry, f"{rarity}-{entry}", quantity=quantity, set={"rarity": rarity})


@pytest.fixture
def undone(run):
    """undone(character, action) runs an action, sees that undo restores everything, and runs it again."""

    def undone(character, action, **fields):
        character.refresh_from_db()
        before = character.document
        run(character, "act", action=action, **fields)
        assert character.document != before
        assert run(character, "undo").character == before
        return run(character, "act", action=action, **fields).values

    return undone


def test_a_medkit_heals_and_loses_a_use_until_it_is_gone(kessa, run, undone):
    run(kessa, "damage", amount=10)
    run(kessa, "add_item", entry="medkit-basic", quantity=2)
    kit = kessa.document["items"][-1]["id"]
    values = undone(kessa, "treat", item=kit)
    assert (values["hp.current"], values[f"item.{kit}.uses_left"]) == (13, 2)
    assert stacks(kessa, "medkit-basic") == [1, 1]
    for _ in range(2):
        run(kessa, "act", action="treat", item=kit)
    assert stacks(kessa, "medkit-basic") == [1]


def test_a_potion_heals_by_its_dice(make, undone):
    tam = make("srd5", inputs={"damage": 11}, levels=[{"entry": "barbarian"}], items=[item("potion-of-healing", "p")])
    assert 5 <= undone(tam, "use", item="p")["hp.current"] <= 11
    assert "items" not in tam.document


def test_an_item_that_was_left_behind_cannot_be_used(make, run):
    tam = make("source-code-lite", items=[item("bandages", state="left")])
    assert refusal(run, tam, "act", action="treat", item="bandages").message == "Bandages is not at hand."


@pytest.mark.parametrize(
    ("ruleset", "entry", "key"),
    [
        ("source-code-lite", "glock", "loaded"),
        ("source-code-lite", "medkit-basic", "uses_left"),
        ("srd5", "healers-kit", "charges_left"),
        ("novence-eternal", "revolver", "loaded"),
    ],
)
def test_what_counts_down_can_be_typed_and_adjusted(make, run, ruleset, entry, key):
    tam = make(ruleset, items=[item(entry, "x")])
    full = tam.sheet().values[f"item.x.{key}"]
    assert run(tam, "set_field", item="x", key=key, value="2").values[f"item.x.{key}"] == 2
    assert run(tam, "adjust_item", item="x", key=key, by=-1).values[f"item.x.{key}"] == 1
    assert refusal(run, tam, "set_field", item="x", key=key, value=full + 1).message.endswith(f"0 to {full}.")
    run(tam, "set_field", item="x", key=key, value=full)
    assert stored(tam, "x") == item(entry, "x")


def test_a_wand_recharges_however_its_uses_were_spent(make, run):
    wand = {"id": "x", "name": "Wand", "kind": "magic-item", "set": {"charges": 7, "recharges": True}}
    tam = make("srd5", levels=[{"entry": "wizard"}], items=[wand])
    run(tam, "set_field", item="x", key="daily_left", value=1)
    assert run(tam, "act", action="use", item="x").values["item.x.daily_left"] == 0
    assert refusal(run, tam, "act", action="use", item="x").message.endswith("a use left.")
    assert run(tam, "act", action="long-rest").values["item.x.daily_left"] == 7


@pytest.mark.parametrize(("command", "fields"), [("set_field", {"value": 1}), ("adjust_item", {"by": 1})])
def test_an_item_without_a_magazine_cannot_be_loaded(kessa, run, command, fields):
    assert refusal(run, kessa, command, item="armor", key="loaded", **fields).field == "key"


def test_reloading_takes_rounds_from_the_inventory(make, run, undone):
    tam = make("source-code-lite", items=[item("glock"), item("10mm-bullets", quantity=3)])
    run(tam, "set_field", item="glock", key="loaded", value=1)
    assert undone(tam, "reload", item="glock")["item.glock.loaded"] == 4
    assert "spare ammunition" in refusal(run, tam, "act", action="reload", item="glock").message


def test_an_arrow_formula_uses_up_its_parts(make, run, undone):
    items = [item("basic-arrows", quantity=5), item("microshocker", quantity=3)]
    tam = make("source-code-lite", levels=[{"entry": "quiver"}] * 2, items=items)
    assert refusal(run, tam, "act", action="craft-shock-arrow").field == "action"
    run(tam, "pick", slot="arrow-types", option="shock-arrow")
    undone(tam, "craft-shock-arrow", params={"count": "2"})
    assert [stacks(tam, key) for key in ("basic-arrows", "microshocker", "shock-arrow")] == [[3], [1], [2]]
    assert "1 at hand" in refusal(run, tam, "act", action="craft-shock-arrow", params={"count": 2}).message


def test_enhancing_takes_a_material_and_a_fee_up_to_the_limit(make, run, undone):
    items = [item("longsword", "w", state="held", set={"enhance_fee": 2.5}), material("material", "basic", 2)]
    tam = make("novence-eternal", inputs={"money.gp": 10}, items=items)
    attack = tam.sheet().values["item.w.attack"]
    values = undone(tam, "enhance", item="w")
    assert (values["item.w.attack"], values["money.gp"], values["money.sp"]) == (attack + 1, 7, 5)
    assert stacks(tam, "material") == [1]
    assert "can take more" in refusal(run, tam, "act", action="enhance", item="w").message


def test_evolving_takes_an_essence_of_the_next_rarity(make, run, undone):
    tam = make("novence-eternal", items=[item("longsword", "w"), material("essence", "uncommon", 2)])
    undone(tam, "evolve", item="w")
    assert (stored(tam, "w")["set"], stacks(tam, "essence")) == ({"rarity": "uncommon"}, [1])
    assert "rare Essence" in refusal(run, tam, "act", action="evolve", item="w").message


def test_melding_takes_half_the_donor_and_one_slot(make, run, undone):
    host = item("longsword", "w", state="held", set={"rarity": "legendary"})
    donor = item("dagger", set={"magic": 3}, modifiers=[{"target": "speed", "add": 10}])
    tam = make("novence-eternal", items=[host, donor, item("dagger", "spare")])
    before, values = tam.sheet().values, undone(tam, "meld", item="w", params={"donor": "dagger"})
    assert [values[key] - before[key] for key in ("item.w.attack", "speed")] == [1, 5]
    assert [each["id"] for each in tam.document["items"]] == ["w", "spare"]
    assert "meld slots" in refusal(run, tam, "act", action="meld", item="w", params={"donor": "spare"}).message


def test_crafting_takes_all_its_materials_or_none(make, run, undone):
    items = [item("weapon-billet", quantity=2), item("weapon-fragment", quantity=25), material("material", "rare", 2)]
    tam, params = make("novence-eternal", items=items), {"what": "longsword", "rarity": "rare", "materials": 1}
    undone(tam, "craft-weapon", params=params)
    assert [stacks(tam, key) for key in ("weapon-billet", "weapon-fragment", "longsword")] == [[1], [5], [1]]
    assert tam.document["items"][-1]["set"] == {"rarity": "rare"}
    assert "needs 20 ×" in refusal(run, tam, "act", action="craft-weapon", params=params).message


def test_worn_armor_is_repaired_for_a_fee(make, undone):
    armor = item("heavy-armor", "a", state="worn", set={"wear": 3})
    tam = make("novence-eternal", inputs={"money.gp": 10}, items=[armor])
    assert tam.sheet().values["pc"] == 4
    values = undone(tam, "repair", item="a", params={"fee": 4})
    assert (values["pc"], values["money.gp"]) == (7, 6)
