import json
import os
import subprocess
import sys

import pytest
from django.core.management import CommandError, call_command

from rules.fixtures import folders
from rules.loading import load_rulesets
from rules.models import Entry, Pack, Release
from rules.releases import newest_release
from sheets.models import Example


def everything():
    return [list(model.objects.order_by("pk").values()) for model in (Pack, Release, Example)], Entry.objects.count()


@pytest.mark.parametrize(
    ("file", "old", "new", "place", "words"),
    [
        ("numbers.json", "+ wits.mod", "+ luck", "value guard", "There is no value “luck”"),
        ("numbers.json", "+ wits.mod", "+ ", "value guard", "ends too early"),
        ("numbers.json", "+ wits.mod", "+ 'high'", "value guard", "gives text"),
        ("numbers.json", "+ might.mod", "+ hp.current", "value hp.", "hp.current"),
        ("numbers.json", '"unit"', '"units"', "value load.carried", "not known"),
        ("numbers.json", '"key": "guard"', '"key": "hp.max"', "value hp.max", "defined twice"),
        ("numbers.json", '"unit": "lb"', '"spends": "heals"', "value load.carried", "number of an item"),
        ("numbers.json", "[\n", "[,\n", "", "JSON"),
        ("catalogue.json", '"target": "guard"', '"target": "gaurd"', "calling scout", "Did you mean “guard”?"),
        ("catalogue.json", '"add": 4', '"add": "hp.current"', "calling warden", "hp.max → hp.current"),
        ("catalogue.json", '"die": "1d8"', '"die": "big"', "weapon axe", "dice"),
        ("catalogue.json", '"type": "dice", "formula": "item.die + might.mod"', '"formula": 1, "spends": "used"',
         "value item.damage", "no number field “used”"),
        ("actions.json", "condition.dazed", "condition.asleep", "action camp", "asleep"),
        ("sections.json", '"might.base"', '"luck.base"', "section stats", "luck.base"),
        ("examples.json", '"entry": "axe"', '"entry": "saw"', "example ada", "saw"),
    ],
)  # fmt: skip
def test_a_faulty_fixture_is_refused_and_the_last_release_keeps_serving(make, rewrite, file, old, new, place, words):
    load_rulesets()
    before = everything()
    rewrite(file, old, new)
    with pytest.raises(CommandError) as caught:
        call_command("load_rulesets")
    assert str(caught.value).startswith(f"lantern/{file}: {place}")
    assert words in str(caught.value)
    assert everything() == before
    assert make("lantern").sheet().values["guard"] == 10


def test_loading_again_changes_nothing(db):
    before = everything()
    assert load_rulesets() == []
    assert everything() == before


def test_an_edit_publishes_a_release_and_characters_keep_theirs(make, rewrite):
    load_rulesets()
    old = make("lantern")
    rewrite("numbers.json", "10 [Base]", "12 [Base]")
    assert load_rulesets() == ["lantern"]
    assert [each.sheet().values["guard"] for each in (old, make("lantern"))] == [10, 12]
    rewrite("numbers.json", "12 [Base]", "10 [Base]")
    load_rulesets()
    assert newest_release("lantern") == old.release_id


@pytest.mark.parametrize("ruleset", folders())
def test_example_characters_load_with_plain_loaddata(make, ruleset):
    Example.objects.all().delete()
    for _ in range(2):
        call_command("loaddata", folders()[ruleset] / "examples.json", verbosity=0)
    examples = Example.objects.all()
    assert len(examples) == len(json.loads((folders()[ruleset] / "examples.json").read_bytes())) > 0
    for example in examples:
        assert make(**example.document).sheet().values["load.carried"] >= 0
        assert example.document["items"]


def test_a_whole_ruleset_loads_with_plain_loaddata(make, lantern, monkeypatch):
    monkeypatch.delenv("STATWRIGHT_RULESETS")
    call_command("loaddata", *lantern.glob("*.json"), verbosity=0)
    assert load_rulesets() == ["lantern"]
    assert make(**Example.objects.get(ruleset="lantern").document).sheet().values["guard"] == 11


@pytest.fixture
def compute(tmp_path):
    """Runs `statwright compute` on one file, in a Python that cannot import Django."""
    program = "import sys; sys.modules['django'] = None; from sheets.site.cli import main; sys.exit(main())"

    def compute(content, *options):
        (tmp_path / "tam.json").write_text(content)
        command = [sys.executable, "-c", program, "compute", *options, tmp_path / "tam.json"]
        environment = os.environ | {"STATWRIGHT_DATA": str(tmp_path / "data")}
        return subprocess.run(command, capture_output=True, text=True, env=environment)

    return compute


def test_compute_needs_no_database(compute, tmp_path):
    sheet = json.loads(compute('{"format": 1, "ruleset": "srd5", "name": "Tam"}', "--explain").stdout)
    assert sheet["values"]["ac"] == sum(term["value"] for term in sheet["explain"]["ac"]) == 10
    assert not (tmp_path / "data").exists()


@pytest.mark.parametrize(
    ("content", "words"),
    [
        ("{", "JSON"),
        ('{"format": 1, "ruleset": "srd", "name": "Tam"}', "Did you mean “srd5”?"),
        ('{"format": 2}', "newer"),
    ],
)
def test_compute_names_the_file_and_the_cause(compute, content, words):
    failed = compute(content)
    assert (failed.returncode, failed.stdout, failed.stderr.count("\n")) == (1, "", 1)
    assert "tam.json" in failed.stderr
    assert words in failed.stderr
