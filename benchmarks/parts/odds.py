"""The exact odds of every catalogue weapon in every fire mode, without a server."""

from collections.abc import Iterator
from statistics import median

from benchmarks.characters import character
from benchmarks.figures import Figure, at_most
from benchmarks.timing import Run, timer
from combat.attacks import build_attack, mechanic_of, odds_json
from combat.mechanics.base import Attack
from rules.checks.characters import check_character
from rules.datatypes import Json
from rules.engine.sheet import evaluate
from rules.fixtures import folders
from rules.offline import ruleset_named
from rules.ruleset import Ruleset

WEAPON = "timed-weapon"
_VOLUME_OPTIONS = ("shots", "bursts", "rounds")


def measure(run: Run) -> Iterator[Figure]:
    """Each attack is timed once, since a repeat could be answered from a cache."""
    times: dict[str, float] = {}
    for key in folders():
        for index, (name, attack) in enumerate(_attacks(ruleset_named(key), run.seed)):
            if index == 0:
                odds_json(attack)  # The first imports the mechanic's libraries.
            times[name] = timer(odds_json, attack)()
    slowest = max(times, key=times.__getitem__)
    counted = f"over {len(times)} attacks"
    yield at_most("Odds, median of every weapon and fire mode", [median(times.values())], "ms", 5, counted)
    yield at_most("Odds, slowest", [times[slowest]], "ms", 50, slowest)


def armed(ruleset: Ruleset, seed: int) -> Iterator[tuple[str, Json]]:
    """A typical character, holding each of the catalogue's weapons in turn and nothing else."""
    typical = character(ruleset, "typical", seed)
    stowed = [{**item, "state": "carried"} if item.get("state") == "held" else item for item in typical["items"]]
    for entry in ruleset.refs["item"]:
        weapon = {"id": WEAPON, "entry": entry, "state": "held"}
        if WEAPON in mechanic_of(ruleset).weapons(evaluate(ruleset, {**typical, "items": [weapon]})):
            yield entry, check_character(ruleset, {**typical, "items": [*stowed, weapon]})


def _attacks(ruleset: Ruleset, seed: int) -> Iterator[tuple[str, Attack]]:
    """Every mode, with its usual number of shots and with the most that it allows."""
    target = evaluate(ruleset, character(ruleset, "typical", seed + 1))
    for entry, document in armed(ruleset, seed):
        sheet = evaluate(ruleset, document)
        options = {option.key: option for option in mechanic_of(ruleset).options(sheet, WEAPON)}
        modes = [{"mode": mode} for mode, _ in options["mode"].choices] if "mode" in options else [{}]
        most = {key: o.most for key, o in options.items() if key in _VOLUME_OPTIONS and o.most != o.default}
        for mode in modes:
            for volume in ({}, most) if most else ({},):
                name = " ".join([ruleset.key, entry, *mode.values(), *(["at most shots"] if volume else [])])
                yield name, build_attack(sheet, WEAPON, [target], mode | volume)
