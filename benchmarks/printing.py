"""Times a PDF against `dungeonsheets`, for the same SRD fighter: python -m benchmarks.printing PEER_VENV."""

import argparse
import shutil
import subprocess
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from uuid import uuid4

from benchmarks.figures import Figure, at_most, number, table
from benchmarks.site import Site, running_site
from benchmarks.timing import Run, Timer, interleaved
from rules.datatypes import Json
from rules.fixtures import folders
from rules.offline import examples, ruleset_named

# The example Brenna Holt, as the peer's character file.
_PEER_CHARACTER = """
dungeonsheets_version = "0.19.0"
name, race, background, alignment, xp = "Brenna Holt", "Human", "Acolyte", "Lawful good", 6500
classes, levels, subclasses, hp_max = ["Fighter"], [5], ["Champion"], 44
strength, dexterity, constitution, intelligence, wisdom, charisma = 18, 13, 15, 9, 14, 11
skill_proficiencies, feature_choices = ["athletics", "perception"], ["dueling"]
languages, gp, sp = "Celestial, Common, Dwarvish, Orc", 62, 14
weapons, armor, shield = ["longsword", "light crossbow"], "chain mail", "shield"
magic_items = ["cloak of protection"]
equipment = '''20 bolts, backpack, crowbar, hammer, 10 pitons, 10 torches, tinderbox, 10 rations, waterskin, rope,
amulet, prayer book, 5 blocks of incense, vestments, common clothes, pouch, 2 potions of healing'''
"""
# It stays running, so that its start and its imports are not counted against it.
_PEER = """
import pathlib, sys, time
from dungeonsheets.make_sheets import make_sheet
for _ in sys.stdin:
    start = time.perf_counter()
    make_sheet(pathlib.Path("brenna.py"), flatten=True)
    print((time.perf_counter() - start) * 1000, flush=True)
"""


@contextmanager
def _peer(venv: Path) -> Iterator[Timer]:
    if not shutil.which("pdftk"):
        raise SystemExit("dungeonsheets needs pdftk, which Debian has as pdftk-java.")
    with TemporaryDirectory() as folder:
        Path(folder, "brenna.py").write_text(_PEER_CHARACTER)
        log = Path(folder, "log")
        command, pipe = [venv.absolute() / "bin" / "python", "-c", _PEER], subprocess.PIPE
        with (
            log.open("w") as errors,
            subprocess.Popen(command, cwd=folder, stdin=pipe, stdout=pipe, stderr=errors, text=True) as peer,
        ):

            def timed() -> float:
                assert peer.stdin and peer.stdout
                print(file=peer.stdin, flush=True)
                line = peer.stdout.readline()
                if not line or not any(Path(folder).glob("*.pdf")):
                    raise RuntimeError(f"dungeonsheets made no PDF:\n{log.read_text()}")
                return float(line)

            yield timed


def _brenna() -> Json:
    found = examples(folders()["srd5"], ruleset_named("srd5"))
    return next(dict(example["document"]) for example in found if example["key"] == "brenna")


def measure(site: Site) -> Iterator[Figure]:
    client, brenna = site.client, _brenna()

    def ours() -> float:
        # Typst remembers what it has set, so each round prints a character that it has not seen.
        saved = client.post("/api/v1/characters/", {**brenna, "name": f"Brenna {uuid4().hex[:6]}"}).json
        return client.get(f"/api/v1/characters/{saved['id']}/pdf/").ms

    rounds = site.run.rounds(3)
    if site.run.peer is None:
        yield at_most("A PDF", [interleaved({"ours": ours}, rounds)["ours"]], "ms")
        return
    with _peer(site.run.peer) as theirs:
        times = interleaved({"ours": ours, "theirs": theirs}, rounds)
    beside = f"{number(times['ours'])} ms against {number(times['theirs'])} ms"
    yield at_most("A PDF, against dungeonsheets", [times["ours"] / times["theirs"]], "×", 0.2, beside)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("peer", type=Path, help="a virtual environment that has dungeonsheets")
    with running_site(Run(seed=0, quick=False, peer=parser.parse_args().peer), "SQLite") as site:
        print(table({"SQLite": list(measure(site))}), end="")


if __name__ == "__main__":
    main()
