"""The command line, from the start of its process to the end."""

import json
import subprocess
import sys
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.characters import character
from benchmarks.figures import Figure, at_most, spread
from benchmarks.parts.odds import WEAPON, armed
from benchmarks.timing import Run, Timer, interleaved, timer
from rules.fixtures import folders
from rules.offline import ruleset_named
from tests.live import STATWRIGHT


def _process(*command: object) -> Timer:
    return timer(partial(subprocess.run, list(map(str, command)), check=True, stdout=subprocess.DEVNULL))


def measure(run: Run) -> Iterator[Figure]:
    timers = {("floor", ""): _process(sys.executable, "-c", "pass")}
    with TemporaryDirectory() as folder:
        for key in folders():
            ruleset = ruleset_named(key)
            typical, attacker = Path(folder, f"{key}.json"), Path(folder, f"{key}-armed.json")
            typical.write_text(json.dumps(character(ruleset, "typical", run.seed)))
            attacker.write_text(json.dumps(next(armed(ruleset, run.seed))[1]))
            timers["compute", key] = _process(STATWRIGHT, "compute", typical)
            timers["odds", key] = _process(STATWRIGHT, "odds", attacker, typical, "--weapon", WEAPON)
        times = interleaved(timers, run.rounds(1))
    for command, limit in (("compute", 400), ("odds", None)):
        own = [times[command, key] for key in folders()]
        beside = f"{spread(time / times['floor', ''] for time in own)}× an empty Python"
        yield at_most(f"`statwright {command}`, typical", own, "ms", limit, beside)
