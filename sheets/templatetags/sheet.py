"""The cells of a sheet's page. A page has hundreds, so they are written here and not as templates."""

import json
from functools import lru_cache
from html import escape
from typing import Any

import nh3
from django import template
from django.template import Context
from django.template.loader import render_to_string
from django.utils.safestring import SafeString
from markdown_it import MarkdownIt

from rules.compiled import Part
from rules.datatypes import from_json
from rules.schema.numbers import Input
from sheets import catalogue, formatting
from sheets.pages.regions import Page, Region
from sheets.typed import as_typed

register = template.Library()
register.filter("written", formatting.written)
_markdown = MarkdownIt("js-default", {"breaks": True}).disable("image")


@register.filter
@lru_cache(maxsize=1024)
def about(part: Part) -> SafeString:
    """An entry's description, which is the same on every sheet."""
    return render_to_string("sheets/panels/about.html", {"part": part, "facts": catalogue.facts_of(part)})


@register.filter
def markdown(text: str) -> SafeString:
    return SafeString(nh3.clean(_markdown.render(text)))


@register.simple_tag
def command(name: str, /, **fields: Any) -> str:
    """A command as the JSON of a `data-command` or `data-send` attribute."""
    given = {key: value for key, value in fields.items() if value not in ("", None)}
    return json.dumps({"command": name, **given}, separators=(",", ":"))


@register.simple_tag(takes_context=True)
def regions(context: Context, children: list[Region]) -> SafeString:
    return SafeString("".join(map(context["page"].render, children)))


@register.simple_tag(takes_context=True)
def label(context: Context, key: str, short: bool = False) -> str:
    definition = formatting.definition_of(context["page"].sheet, key)
    return (short and definition.short) or definition.name if definition else key


@register.simple_tag(takes_context=True)
def cell(context: Context, key: str, plain: bool = False) -> SafeString:
    """A field for an input, or a button that explains a value. Unless `plain`, with its roll button."""
    page: Page = context["page"]
    sheet, name = page.sheet, escape(key)
    if (input_ := sheet.ruleset.inputs.get(key)) and page.editable and not input_.option:
        return SafeString(_field(input_, sheet.character.get("inputs", {}).get(key, input_.default)))
    value = sheet.locate(key)[0]
    definition = value or input_
    if definition is None:
        return SafeString("")
    title = escape(formatting.label_of(sheet, key))
    classes = "value overridden" if key in sheet.character.get("overrides", ()) else "value"
    text = escape(formatting.worded(sheet, sheet.values.get(key, ""), definition.signed))
    unit = f"<small>{escape(definition.unit)}</small>" if definition.unit else ""
    inside = f'<i>{title} </i><b data-value="{name}">{text}</b>{unit}'
    html = f'<button class="{classes}" data-explain="{name}">{inside}</button>'
    if value and value.roll and page.editable and not plain:
        html += f'<button class="roll" data-roll="{name}" data-label="{title}" aria-label="Roll {title}"></button>'
    return SafeString(html)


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


@register.simple_tag(takes_context=True)
def shown(context: Context, key: str) -> str:
    return formatting.shown(context["page"].sheet, key)


@register.simple_tag(takes_context=True)
def flag(context: Context, key: str, words: str) -> SafeString:
    """Words that show while a truth value is false."""
    hidden = " hidden" * bool(context["page"].sheet.values.get(key, True))
    return SafeString(f' <small data-unless="{escape(key)}"{hidden}>{escape(words)}</small>')


@register.filter
def lookup(mapping: dict[str, Any], key: str) -> Any:
    return mapping[key]
