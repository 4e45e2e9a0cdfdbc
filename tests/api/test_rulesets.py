from sheets.models import Character
from tests.conftest import KESSA


def test_every_ruleset_has_definitions_a_catalogue_and_examples_that_compute(api, owner):
    client = api(owner, read_only=True)
    rulesets = client.get("rulesets/").json()["results"]
    assert len(rulesets) == 5
    for ruleset in rulesets:
        path = f"rulesets/{ruleset['key']}/"
        assert ruleset["defense"] in client.get(path).json()["definitions"]["value"]
        assert client.get(path + "entries/", limit=1000).json()["results"]
        example = client.get(path + "examples/").json()["results"][0]
        assert ruleset["defense"] in client.post("compute/", example["character"]).json()["values"]


def test_a_catalogue_is_searched_and_filtered(api, owner):
    def keys(**query):
        return [entry["key"] for entry in api(owner).get("rulesets/srd5/entries/", **query).json()["results"]]

    assert keys(search="longsword")[0] == "longsword"
    assert set(keys(kind="armor", field="armor_type", value="heavy")) >= {"chain-mail", "plate-armor"}
    assert "leather-armor" not in keys(kind="armor", field="armor_type", value="heavy")
    assert "Did you mean “weapon”?" in api(owner).get("rulesets/srd5/entries/", kind="wepon").json()["error"]


def test_computing_saves_nothing(api, owner):
    sheet = api(owner).post("compute/?explain=1", KESSA).json()
    assert (sheet["values"]["td"], sheet.keys()) == (21, {"ruleset", "values", "warnings", "explain"})
    assert not Character.with_deleted.exists()
