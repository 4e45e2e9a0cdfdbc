"""Times Statwright through the page, REST and the command line. With DATABASE_URL, on PostgreSQL as well."""

import argparse
import compileall
import os
import platform
import sys
from collections.abc import Iterable
from pathlib import Path
from time import perf_counter

import psutil

from benchmarks import printing
from benchmarks.figures import Figure, rewrite, table
from benchmarks.parts import browser, campaign, cli, growth, load, odds, recompute, sheet, start
from benchmarks.site import databases, running_site
from benchmarks.timing import Run
from sheets.site.garbage import collect_less_often

ROOT = Path(__file__).parents[1]
PAGE = ROOT / "docs" / "performance.md"
WITHOUT_SERVER = {"recompute": recompute.measure, "odds": odds.measure, "cli": cli.measure}
WITH_SERVER = {
    "memory": load.memory_at_start,
    "sheet": sheet.measure,
    "campaign": campaign.measure,
    "browser": browser.measure,
    "printing": printing.measure,
    "load": load.measure,
    "start": start.measure,
    "growth": growth.measure,
}
PARTS = [*WITHOUT_SERVER, *WITH_SERVER]


def _arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="python -m benchmarks", description=__doc__)
    parser.add_argument("--only", nargs="+", choices=PARTS, default=PARTS, metavar="PART", help=", ".join(PARTS))
    parser.add_argument("--seed", type=int, default=0, help="chooses the characters and the searches")
    parser.add_argument("--quick", action="store_true", help="fewer rounds, and shorter endurance runs")
    parser.add_argument("--peer", type=Path, metavar="VENV", help="a virtual environment that has dungeonsheets")
    parser.add_argument("--write", action="store_true", help="replace the figures in docs/performance.md")
    arguments = parser.parse_args()
    if arguments.peer and not (arguments.peer / "bin" / "python").exists():
        parser.error(f"--peer: {arguments.peer} is not a virtual environment")
    if arguments.write and set(arguments.only) != set(PARTS):
        parser.error("--write replaces every figure, so it needs every part")
    return arguments


def _gathered(name: str, figures: Iterable[Figure]) -> list[Figure]:
    print(f"{name}…", end=" ", file=sys.stderr, flush=True)
    began, found = perf_counter(), list(figures)
    print(f"{perf_counter() - began:.0f} s", file=sys.stderr)
    return found


def _conditions(run: Run, load_before: float) -> str:
    machine = f"{os.cpu_count()} {platform.machine()} cores, {psutil.virtual_memory().total / 2**30:.0f} GiB"
    software = f"{platform.system()}, Python {platform.python_version()}"
    form = "Quick" if run.quick else "Full"
    busy = f"Load: {load_before:.1f} before it, {psutil.getloadavg()[0]:.1f} at its end"
    return f"{form} run with seed {run.seed}. {machine}, {software}. {busy}.\n"


def report(run: Run, parts: list[str]) -> str:
    blocks, load_before = [], psutil.getloadavg()[0]
    if chosen := [name for name in WITHOUT_SERVER if name in parts]:
        figures = [figure for name in chosen for figure in _gathered(name, WITHOUT_SERVER[name](run))]
        blocks.append(table({"Without a server": figures}))
    if chosen := [name for name in WITH_SERVER if name in parts]:
        columns: dict[str, list[Figure]] = {database: [] for database in databases()}
        for database, figures in columns.items():
            with running_site(run, database) as site:
                for name in chosen:
                    figures += _gathered(f"{name} on {database}", WITH_SERVER[name](site))
        blocks.append(table(columns))
    return "\n".join([_conditions(run, load_before), *blocks])


def main() -> None:
    arguments = _arguments()
    for package in ("rules", "sheets", "combat"):  # As installing does, so that no start is timed compiling them.
        compileall.compile_dir(ROOT / package, quiet=1)
    collect_less_often()  # As the server and the command line do.
    text = report(Run(arguments.seed, arguments.quick, arguments.peer), arguments.only)
    print(text, end="")
    if arguments.write:
        rewrite(PAGE, text)


if __name__ == "__main__":
    main()
