"""Computes character files straight from the fixtures, with no database."""

from functools import cache
from pathlib import Path

from rules import limits
from rules.checks.characters import check_character, check_shape
from rules.checks.ruleset import check_ruleset
from rules.datatypes import Json
from rules.documents import read_file
from rules.engine.sheet import Sheet, evaluate
from rules.errors import Refused
from rules.fixtures import BUNDLED, folders, label, read_layers, records
from rules.packs import Pack
from rules.ruleset import Ruleset


@cache
def ruleset_named(key: str) -> Ruleset:
    ruleset = Ruleset(read_layers(key))
    if folders()[key].parent != BUNDLED:  # The test suite checks the bundled ones.
        check_ruleset(ruleset)
    return ruleset


def sheet_of(content: object) -> Sheet:
    character = check_shape(content)
    ruleset = ruleset_named(character["ruleset"])
    if character.get("packs"):
        ruleset = Ruleset(ruleset.packs, [Pack.from_json(pack) for pack in character["packs"]])
        check_ruleset(ruleset)
    return evaluate(ruleset, check_character(ruleset, character))


def sheet_of_file(file: Path) -> Sheet:
    try:
        with file.open("rb") as stream:
            return sheet_of(read_file(stream.read(limits.FILE_BYTES + 1)))
    except OSError as error:
        raise Refused(f"{error.strerror}.", str(file)) from error
    except Refused as error:
        raise Refused(str(error), str(file)) from error


def examples(folder: Path, ruleset: Ruleset) -> list[Json]:
    """A folder's example characters, each checked, as the fields of their records."""
    found = []
    for file in sorted(folder.glob("*.json")):
        for example in records(file, "sheets.example"):
            try:
                evaluate(ruleset, check_character(ruleset, example.get("document")))
            except Refused as error:
                raise Refused(str(error), f"{label(file)}: example {example.get('key')}") from error
            found.append(example)
    return found
