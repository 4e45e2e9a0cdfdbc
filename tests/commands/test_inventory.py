import pytest

from tests.commands.helpers import item, refusal, stacks, stored

BAG = {"id": "bag", "name": "Bag", "set": {"container": True, "weight": 1}}


def purse(sheet):
    return [sheet.values[f"money.{coin}"] for coin in ("pp", "gp", "ep", "sp", "cp")]


@pytest.fixture
def tam(make):
    items = [item("backpack", state="worn"), item("dagger", quantity=3), item("torch", inside="backpack"), BAG]
    return make("srd5", inputs={"money.gp": 20}, items=items)


def test_buying_pays_and_stacks(tam, run):
    assert purse(run(tam, "buy", entry="dagger", quantity=2)) == [0, 16, 0, 0, 0]
    assert stacks(tam, "dagger") == [5]
    assert tam.changes.latest("revision").summary == "Bought 2 × Dagger for 4 gp"


@pytest.mark.parametrize(
    ("coins", "price", "left"),
    [
        ({"gp": 1}, 0.01, [0, 0, 0, 9, 9]),
        ({"pp": 1}, 2.5, [0, 7, 0, 5, 0]),
        ({"gp": 1, "ep": 1, "cp": 60}, 2, [0, 0, 0, 0, 10]),
        ({"pp": 1, "cp": 3}, 0.05, [0, 9, 0, 9, 8]),
    ],
)
def test_buying_takes_exact_change(make, run, coins, price, left):
    buyer = make("srd5", inputs={f"money.{coin}": count for coin, count in coins.items()})
    assert purse(run(buyer, "buy", name="Trinket", price=price)) == left


def test_a_purchase_past_the_purse_is_refused(tam, run):
    assert refusal(run, tam, "buy", entry="plate-armor").message == "That costs 1500 gp, and the purse holds 20 gp."


def test_a_price_that_no_coins_make_is_refused(tam, run):
    assert refusal(run, tam, "buy", entry="dagger", price=0.001).field == "price"


def test_selling_part_or_all_of_a_stack(tam, run):
    assert purse(run(tam, "sell", item="dagger", quantity=1)) == [0, 22, 0, 0, 0]
    assert purse(run(tam, "sell", item="dagger", price="1.5")) == [0, 23, 0, 5, 0]
    assert stacks(tam, "dagger") == []


def test_selling_more_than_there_is_pays_nothing(tam, run):
    assert refusal(run, tam, "sell", item="dagger", quantity=4).message == "There are only 3."


def test_an_item_comes_with_its_contents(make, run):
    tam = make("srd5")
    run(tam, "add_item", entry="explorers-pack")
    pack, *contents = tam.document["items"]
    assert stacks(tam, "torch") == [10]
    assert contents[0]["inside"] == pack["id"]


def test_a_custom_item_needs_a_name_and_reads_typed_numbers(make, run):
    tam = make("srd5")
    assert refusal(run, tam, "add_item", name="  ").field == "name"
    assert run(tam, "add_item", name="Idol", quantity="2", set={"weight": " 1.5 "}).values["load.carried"] == 3


def test_splitting_and_merging_keep_the_load(tam, run):
    load = tam.sheet().values["load.carried"]
    assert run(tam, "split", item="dagger", quantity=1).values["load.carried"] == load
    assert stacks(tam, "dagger") == [2, 1]
    assert run(tam, "merge", item=tam.document["items"][2]["id"], into="dagger").values["load.carried"] == load
    assert stacks(tam, "dagger") == [3]


@pytest.mark.parametrize(
    ("command", "fields", "field"),
    [
        ("split", {"item": "dagger", "quantity": 3}, "quantity"),
        ("split", {"item": "torch", "quantity": 1}, "quantity"),
        ("merge", {"item": "dagger", "into": "torch"}, "into"),
        ("merge", {"item": "dagger", "into": "dagger"}, "into"),
        ("remove_item", {"item": "ghost"}, "item"),
        ("add_item", {"entry": "daggre"}, "entry"),
        ("add_item", {"entry": "dagger", "inside": "ghost"}, "inside"),
        ("add_item", {"entry": "dagger", "set": {"weight": -1}}, "weight"),
        ("set_item", {"item": "dagger", "key": "state", "value": "juggled"}, "value"),
        ("set_item", {"item": "dagger", "key": "quantity", "value": 1.5}, "value"),
        ("set_item", {"item": "bag", "key": "name", "value": ""}, "value"),
        ("adjust_item", {"item": "dagger", "key": "quantity", "by": -4}, "value"),
        ("set_field", {"item": "dagger", "key": "wieght", "value": 1}, "key"),
    ],
)
def test_what_cannot_be_done_is_refused(tam, run, command, fields, field):
    assert refusal(run, tam, command, **fields).field == field


def test_containers_nest_but_never_in_a_circle(tam, run):
    run(tam, "set_item", item="bag", key="inside", value="backpack")
    for container in ("bag", "backpack"):
        assert "inside itself" in refusal(run, tam, "set_item", item="backpack", key="inside", value=container).message


def test_what_was_in_a_removed_container_stays(tam, run):
    run(tam, "set_item", item="bag", key="inside", value="backpack")
    run(tam, "set_item", item="dagger", key="inside", value="bag")
    run(tam, "remove_item", item="bag")
    assert stored(tam, "dagger")["inside"] == "backpack"


def test_taking_an_item_in_hand_takes_it_out_of_its_container(tam, run):
    run(tam, "set_item", item="torch", key="state", value="held")
    assert stored(tam, "torch") == item("torch", state="held")


def test_overfilled_hands_warn(make, run):
    tam = make("srd5", items=[item("greatsword", state="held"), item("shield")])
    assert "hands.free" not in dict(tam.sheet().warnings)
    assert "hands.free" in dict(run(tam, "set_item", item="shield", key="state", value="held").warnings)


def test_a_grip_lasts_while_the_weapon_is_held(make, run):
    tam = make("srd5", items=[item("longsword", state="held")])
    assert run(tam, "set_item", item="longsword", key="hands", value="2").values["item.longsword.damage"] == "1d10"
    run(tam, "set_item", item="longsword", key="state", value="carried")
    assert stored(tam, "longsword") == item("longsword")


def test_a_field_is_replaced_adjusted_and_put_back(make, run):
    tam = make("srd5", items=[item("dagger")])
    assert run(tam, "set_field", item="dagger", key="weight", value="2.5").values["load.carried"] == 2.5
    assert run(tam, "adjust_item", item="dagger", key="weight", by=0.1).values["load.carried"] == 2.6
    assert run(tam, "set_field", item="dagger", key="weight", value="").values["load.carried"] == 1
    assert run(tam, "adjust_item", item="dagger", key="quantity", by=2).values["load.carried"] == 3


def test_an_attachment_leaves_the_inventory_and_comes_back(kessa, run):
    bare = run(kessa, "add_item", entry="red-dot-sight").values["item.rifle.range"]
    assert run(kessa, "attach", item="rifle", mod="red-dot-sight").values["item.rifle.range"] == bare + 15
    assert stacks(kessa, "red-dot-sight") == []
    assert refusal(run, kessa, "attach", item="rifle", mod="red-dot-sight").field == "mod"
    assert run(kessa, "detach", item="rifle", mod="red-dot-sight").values["item.rifle.range"] == bare
    assert stacks(kessa, "red-dot-sight") == [1]
    assert refusal(run, kessa, "detach", item="rifle", mod="red-dot-sight").field == "mod"


def test_a_mod_goes_on_one_of_a_stack_and_is_priced(make, run):
    dean = make("etherole", items=[item("long-sword", quantity=3)])
    assert run(dean, "attach", item="long-sword", mod="deadly-2").values["asset_points.spent"] == 6
    assert stacks(dean, "long-sword") == [1, 2]


def test_removing_an_item_takes_its_overrides(kessa, run):
    run(kessa, "override", key="item.rifle.attack", value=20)
    run(kessa, "remove_item", item="rifle")
    assert "overrides" not in kessa.document
    assert run(kessa, "undo").values["item.rifle.attack"] == 20
