"""The engine alone: a whole sheet from a character file."""

import gc
import subprocess
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from statistics import median

from benchmarks.characters import SIZES, character
from benchmarks.figures import Figure, at_most, number, spread
from benchmarks.timing import Run, Timer, interleaved, timer
from rules.checks.characters import check_character
from rules.datatypes import Json
from rules.engine.sheet import evaluate
from rules.fixtures import folders
from rules.offline import ruleset_named

_CHARACTERS = 5
_FIGHTER_LEVELS = (1, 5, 20)


def measure(run: Run) -> Iterator[Figure]:
    seeds = range(run.seed, run.seed + _CHARACTERS)
    documents = {
        (key, size, seed): character(ruleset_named(key), size, seed)
        for key in folders()
        for size in SIZES
        for seed in seeds
    }
    documents |= {("srd5", "veteran", seed): _veteran(seed) for seed in seeds}
    times = interleaved({key: _recompute(document) for key, document in documents.items()}, run.rounds(10))

    def of(key: str, size: str) -> float:
        return median(times[key, size, seed] for seed in seeds)

    yield at_most("Recompute, new", (of(key, "new") for key in folders()), "ms")
    for key in folders():
        yield at_most(f"Recompute, typical, {key}", [of(key, "typical")], "ms", 0.3)
    yield at_most("Recompute, large", (of(key, "large") for key in folders()), "ms", 2.5)
    yield at_most(
        "Recompute, large over typical", (of(key, "large") / of(key, "typical") for key in folders()), "×", 10
    )
    yield at_most("Recompute, level-20 SRD with 60 items", [of("srd5", "veteran")], "ms", 1)
    yield _against_peer(run)


def _recompute(document: Json) -> Timer:
    """Times the second of two passes, as the peer does, with the collection of its garbage."""
    ruleset = ruleset_named(document["ruleset"])

    def recompute() -> None:
        evaluate(ruleset, document)
        gc.collect(0)

    timed = timer(recompute)
    return lambda: (timed(), timed())[1]


def _veteran(seed: int) -> Json:
    """A large character's 20 levels and first 60 items, with the modifiers on those."""
    large = character(ruleset_named("srd5"), "large", seed)
    conditions = [effect for effect in large["effects"] if "entry" in effect]
    return {**large, "items": large["items"][:60], "effects": conditions}


def fighter(level: int) -> Json:
    """The same character as `benchmarks.peer.fighter`."""
    scores = {"str": 15, "dex": 12, "con": 14, "int": 8, "wis": 13, "cha": 10}
    picks = {"race": ["human"], "background": ["acolyte"], "skills": ["athletics", "perception"]}
    gear = {"chain-mail": "worn", "shield": "held", "longsword": "held"}
    document = {
        "format": 1,
        "ruleset": "srd5",
        "name": "Fighter",
        "inputs": {f"{ability}.base": score for ability, score in scores.items()},
        "picks": picks | ({"subclass": ["champion"]} if level >= 3 else {}),
        "levels": [{"entry": "fighter"}] * level,
        "items": [{"id": key, "entry": key, "state": state} for key, state in gear.items()],
    }
    return check_character(ruleset_named("srd5"), document)


def _against_peer(run: Run) -> Figure:
    what, target = "Fighters of level 1, 5 and 20, against dungeonsheets", "2× as fast"
    if run.peer is None:
        return Figure(what, "not measured: give `--peer`", target)
    # With -P, this folder's modules cannot hide the standard library's.
    command = [str(run.peer / "bin" / "python"), "-P", str(Path(__file__).parents[1] / "peer.py")]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as peer:

        def ask(level: int) -> float:
            assert peer.stdin and peer.stdout
            print(level, file=peer.stdin, flush=True)
            return float(peer.stdout.readline())

        timers = {("ours", level): _recompute(fighter(level)) for level in _FIGHTER_LEVELS}
        timers |= {("peer", level): partial(ask, level) for level in _FIGHTER_LEVELS}
        times = interleaved(timers, run.rounds(100))
    ours, theirs = (sum(times[who, level] for level in _FIGHTER_LEVELS) for who in ("ours", "peer"))
    measured = f"{number(ours)} ms against {number(theirs)} ms, {spread([theirs / ours])}× as fast"
    return Figure(what, measured, target, theirs / ours >= 2)
