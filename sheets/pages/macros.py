"""Markup that a page repeats by the hundred is written as Jinja macros, which are several times as fast."""

from collections.abc import Callable
from functools import cache, lru_cache

from django.template.loader import render_to_string
from jinja2 import Environment, FileSystemLoader, StrictUndefined

from rules.compiled import Part
from rules.fixtures import ASSETS
from sheets import catalogue, formatting
from sheets.pages import cells
from sheets.pages.markdown import markdown


class _Unindented(FileSystemLoader):
    """Indentation would be a fifth of a page."""

    def get_source(self, environment: Environment, template: str) -> tuple[str, str, Callable[[], bool]]:
        source, path, is_fresh = super().get_source(environment, template)
        return "".join(line.strip() for line in source.splitlines()), path, is_fresh


@lru_cache(maxsize=1024)
def about(part: Part) -> str:
    """An entry's description, which is the same on every sheet."""
    return render_to_string("sheets/panels/about.html", {"part": part, "facts": catalogue.facts_of(part)})


_jinja = Environment(loader=_Unindented(ASSETS / "templates"), autoescape=True, undefined=StrictUndefined)
_jinja.globals["command"] = cells.command
_jinja.filters |= {"about": about, "markdown": markdown, "written": formatting.written}


@cache
def macro(name: str) -> Callable[..., str]:
    """FILE:MACRO, where the file is under templates/ and ends in .jinja."""
    file, _, wanted = name.partition(":")
    found: Callable[..., str] = getattr(_jinja.get_template(f"{file}.jinja").module, wanted)
    return found
