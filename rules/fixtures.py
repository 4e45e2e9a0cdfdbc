"""The one reader of ruleset fixtures. It needs no Django."""

import os
from pathlib import Path
from typing import Any

from pydantic import ValidationError

from rules.documents import read_json
from rules.errors import Refused, from_validation, unknown
from rules.packs import Pack, Row, RowFile

_PACKAGE = Path(__file__).parent
# A wheel carries fixtures, templates and static files inside this package; a checkout has them beside it.
ASSETS = _PACKAGE / "bundled" if (_PACKAGE / "bundled").is_dir() else _PACKAGE.parent
BUNDLED = ASSETS / "fixtures"


def folders() -> dict[str, Path]:
    """Each ruleset's folder: the bundled ones, then the host's own."""
    roots = [BUNDLED, *map(Path, filter(None, [os.environ.get("STATWRIGHT_RULESETS")]))]
    return {pack.parent.name: pack.parent for root in roots for pack in sorted(root.glob("*/pack.json"))}


def records(file: Path, model: str) -> list[dict[str, Any]]:
    """The fields of a fixture file's records of one model."""
    try:
        found = read_json(file.read_bytes())
        if not isinstance(found, list) or not all(
            isinstance(record, dict) and isinstance(record.get("fields"), dict) for record in found
        ):
            raise Refused("A fixture is a list of objects, each with “model” and “fields”.")
        for record in found:
            if record.get("model") not in (known := ("rules.pack", "rules.entry", "sheets.example")):
                raise unknown("model", str(record.get("model")), known)
    except Refused as error:
        raise Refused(str(error), label(file)) from error
    return [record["fields"] for record in found if record["model"] == model]


def label(file: Path) -> str:
    return f"{file.parent.name}/{file.name}"


def read_pack(folder: Path) -> tuple[Pack, str | None]:
    """A folder's pack, and the key of the pack that it lies over."""
    match records(folder / "pack.json", "rules.pack"):
        case [{"key": folder.name, "name": str(name), "data": dict(data), **rest}]:
            base = rest.get("base")
        case _:
            raise Refused("It needs one pack, with the folder's name as its key.", label(folder / "pack.json"))
    rows: dict[str, Row] = {}
    for file in sorted(folder.glob("*.json")):
        for fields in records(file, "rules.entry"):
            row = _row(fields, file)
            if rows.setdefault(row.ref, row) is not row:
                raise Refused("This key is defined twice.", f"{row.file}: {row.kind} {row.key}")
    return Pack(folder.name, name, data, tuple(rows.values())), base


def read_layers(key: str) -> list[Pack]:
    """A ruleset's packs, from the bottom up."""
    known = folders()
    layers: list[Pack] = []
    wanted: str | None = key
    while wanted:
        if wanted not in known:
            raise unknown("ruleset", wanted, known, "ruleset")
        if any(pack.key == wanted for pack in layers):
            raise Refused("This pack lies over itself.", f"{wanted}/pack.json")
        pack, wanted = read_pack(known[wanted])
        layers.insert(0, pack)
    return layers


def _row(fields: dict[str, Any], file: Path) -> Row:
    place = f"{label(file)}: {fields.get('kind')} {fields.get('key')}"
    if fields.pop("pack", None) != file.parent.name:
        raise Refused(f"Its pack must be “{file.parent.name}”.", place)
    try:
        row = RowFile.model_validate(fields)
    except ValidationError as error:
        raise Refused(str(from_validation(error)), place) from error
    return Row(row.kind, row.key, row.name, row.data, label(file))
