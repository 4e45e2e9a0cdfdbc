"""The cells of a sheet's page. A page has hundreds, so they are written here and not as templates."""

import json
from html import escape
from typing import Any

from markupsafe import Markup

from rules.datatypes import from_json
from rules.engine.sheet import Sheet
from rules.schema.numbers import Input
from sheets import formatting
from sheets.typed import as_typed

_compact = json.JSONEncoder(separators=(",", ":")).encode


def command(name: str, /, **fields: Any) -> str:
    """A command as the JSON of a `data-command` or `data-send` attribute."""
    return _compact({"command": name, **{key: value for key, value in fields.items() if value not in ("", None)}})


def label(sheet: Sheet, key: str, short: bool = False) -> str:
    definition = formatting.definition_of(sheet, key)
    return formatting.titled(definition, None, short) if definition else key


def cell(sheet: Sheet, editable: bool, key: str, plain: bool = False) -> Markup:
    """A field for an input, or a button that explains a value. Unless `plain`, with its roll button."""
    if (input_ := sheet.ruleset.inputs.get(key)) and editable and not input_.option:
        return Markup(_field(input_, sheet.character.get("inputs", {}).get(key, input_.default)))
    value, item = sheet.locate(key)
    definition = value or input_
    if definition is None:
        return Markup("")
    name, title = escape(key), escape(formatting.titled(definition, item))
    classes = "value overridden" if key in sheet.character.get("overrides", ()) else "value"
    text = escape(formatting.worded(sheet, sheet.values.get(key, ""), definition.signed))
    unit = f"<small>{escape(definition.unit)}</small>" if definition.unit else ""
    inside = f'<i>{title} </i><b data-value="{name}">{text}</b>{unit}'
    html = f'<button class="{classes}" data-explain="{name}">{inside}</button>'
    if value and value.roll and editable and not plain:
        html += f'<button class="roll" data-roll="{name}" data-label="{title}" aria-label="Roll {title}"></button>'
    return Markup(html)


def _field(input_: Input, stored: Any) -> str:
    value = from_json(stored, input_.type)
    common = f'data-input="{escape(input_.key)}" aria-label="{escape(input_.name)}"'
    if input_.type == "truth":
        return f'<input type="checkbox" {common}{" checked" * value}>'
    if input_.choices:
        options = (f"<option{' selected' * (each == value)}>{escape(each)}</option>" for each in ["", *input_.choices])
        return f"<select {common}>{''.join(options)}</select>"
    if input_.prose:
        return f'<textarea {common} rows="14">\n{escape(value)}</textarea>'
    if input_.counter:
        common += ' class="number counter" data-counter enterkeyhint="done"'
    elif input_.type == "number":
        common += f' class="number" inputmode="{"numeric" if input_.whole else "decimal"}"'
    return f'<input {common} value="{escape(as_typed(value))}" autocomplete="off">'
