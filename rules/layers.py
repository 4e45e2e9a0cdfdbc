"""Lays packs over each other, and repeats their templates."""

import json
import re
from collections.abc import Iterator, Sequence
from typing import Any

from rules import limits
from rules.builtin import counter_rows
from rules.datatypes import BLANK, Json, to_text
from rules.errors import Refused
from rules.packs import LAYERING, STRUCTURE, Pack, Row, sane_data

_PLACEHOLDER = re.compile(r"\{([a-z_]+)\}")


class Layers:
    """The rows that packs leave. Over `under`, a row that comes out the same is the very same object."""

    def __init__(self, packs: Sequence[Pack], under: "Layers | None" = None) -> None:
        self.written: dict[str, Row] = dict(under.written) if under else {}
        for pack in packs:
            self._lay(pack)
        self.templates: _Templates = _Templates(self.written, under.templates if under else None)
        self.rows = self._expanded()
        for row in [row for row in self.rows.values() if row.data.get("uses") and row.kind not in STRUCTURE]:
            for counter in counter_rows(row):
                self.rows.setdefault(counter.ref, counter)
        self.changed: list[Row] = []
        """The rows that `under` lacks, or has in another form."""
        for ref, row in self.rows.items() if under else ():
            if under and (earlier := under.rows.get(ref)) is not row:
                if earlier is not None and earlier == row:
                    self.rows[ref] = earlier
                else:
                    self.changed.append(row)

    def _lay(self, pack: Pack) -> None:
        below = self.written
        if removes := set(pack.data.get("removes", ())):
            self.written = {ref: row for ref, row in below.items() if ref not in removes and row.kind not in removes}
        for row in pack.rows:
            # With nothing below it yet, it may extend a row that a template makes.
            extends = row.data.get("extends") and row.ref in below
            self.written[row.ref] = extended(row, below[row.ref]) if extends else row

    def _expanded(self) -> dict[str, Row]:
        rows: dict[str, Row] = {}
        for ref, row in self.written.items():
            if "each" not in row.data:
                rows.setdefault(ref, row)
                continue
            with row.blamed():
                for made in self.templates.copies(row, row.data):
                    own = self.written.get(made.ref, made)
                    rows[made.ref] = extended(own, made) if own.data.get("extends") else own
        return {
            ref: self._with_modifiers(row) if "modifiers" in row.data else row
            for ref, row in rows.items()
            if not row.data.get("removed")
        }

    def _with_modifiers(self, row: Row) -> Row:
        modifiers = row.data["modifiers"]
        if not isinstance(modifiers, list) or not any(map(_is_template, modifiers)):
            return row
        with row.blamed():
            made = [copy for m in modifiers for copy in (self.templates.copies(m, m) if _is_template(m) else [m])]
        return Row(row.kind, row.key, row.name, {**row.data, "modifiers": made}, row.file)


def _is_template(modifier: Any) -> bool:
    return isinstance(modifier, dict) and "each" in modifier


def extended(row: Row, base: Row) -> Row:
    data = {**base.data, **row.data, "extends": base.data.get("extends", False)}
    if "fields" in row.data and row.kind not in STRUCTURE:
        replaced = row.data["fields"]
        still_assumed = {k: why for k, why in base.data.get("assumed_fields", {}).items() if k not in replaced}
        fields = {**base.data.get("fields", {}), **replaced}
        data["fields"] = {key: value for key, value in fields.items() if value is not None}
        data["assumed_fields"] = {**still_assumed, **row.data.get("assumed_fields", {})}
    return Row(row.kind, row.key, row.name or base.name, data, row.file)


class _Templates:
    """Repeats a row, or one of its modifiers, for each entry of a kind."""

    def __init__(self, rows: dict[str, Row], earlier: "_Templates | None") -> None:
        self.by_kind: dict[str, list[Row]] = {}
        for row in rows.values():
            if "each" not in row.data and not row.data.get("removed"):
                self.by_kind.setdefault(row.kind, []).append(row)
        self.kinds = {row.key for row in self.by_kind.get("kind", [])} - STRUCTURE.keys()
        fields = [row.definition for row in self.by_kind.get("field", [])]
        self.defaults = {field.key: BLANK[field.type] if field.default is None else field.default for field in fields}
        self.earlier = earlier if earlier and earlier.defaults == self.defaults else None
        self.made: dict[int, tuple[Any, list[Any]]] = {}
        """Each template with its copies, by its identity."""
        self.count = self.characters = 0

    def copies(self, template: Row | Json, settings: Json) -> list[Any]:
        if not isinstance(kind := settings["each"], str) or kind not in self.kinds:
            raise Refused(f"There is no kind “{str(kind)[:80]}”.", "each")
        earlier = self.earlier
        if earlier and id(template) in earlier.made and earlier.by_kind.get(kind) == self.by_kind.get(kind):
            return earlier.made[id(template)][1]
        if isinstance(template, Row):
            filled = self._filled([template.key, template.name, template.data], settings)
            made: list[Any] = [Row(template.kind, key, name, _sane(data), template.file) for key, name, data in filled]
        else:
            made = list(self._filled({key: part for key, part in template.items() if key not in LAYERING}, settings))
        self.made[id(template)] = template, made
        return made

    def _filled(self, template: Any, settings: Json) -> Iterator[Any]:
        pieces, having = _PLACEHOLDER.split(json.dumps(template)), str(settings.get("having", "key"))
        for entry in self.by_kind.get(settings["each"], []):
            self._spend(1)
            if self._field(entry, having):
                self.count += 1
                written = [self._text(entry, piece) if index % 2 else piece for index, piece in enumerate(pieces)]
                self._spend(sum(map(len, pieces)))
                yield json.loads("".join(written))

    def _field(self, entry: Row, key: str) -> Any:
        if key in ("key", "name"):
            return getattr(entry.definition, key)
        value = entry.definition.fields.get(key)
        return self.defaults.get(key) if value is None else value

    def _text(self, entry: Row, key: str) -> str:
        if (value := self._field(entry, key)) is None:
            return f"{{{key}}}"
        text = json.dumps(value) if isinstance(value, bool) else json.dumps(to_text(value))[1:-1]
        self._spend(len(text))
        return text

    def _spend(self, characters: int) -> None:
        self.characters += characters + 2
        if self.count > limits.TEMPLATE_COPIES or self.characters > limits.TEMPLATE_CHARACTERS:
            most = f"{limits.TEMPLATE_COPIES:,} copies, of {limits.TEMPLATE_CHARACTERS:,} characters in all"
            raise Refused(f"Templates can make at most {most}.")


def _sane(data: Json) -> Json:
    try:
        return sane_data(data)
    except ValueError as error:
        raise Refused(f"{error}.") from error
