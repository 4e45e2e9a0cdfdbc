"""A sheet's page is a tree of regions. The browser says which it holds, and is sent only the others."""

import zlib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cache, cached_property
from html import escape
from typing import Any

from django.template import Context
from django.template.loader import get_template
from django.utils.html import format_html
from django.utils.safestring import SafeString
from pydantic_core import to_json

from rules.engine.sheet import Sheet
from sheets.presenter import Presenter


@dataclass(slots=True)
class Region:
    id: str
    template: str
    data: Any = None
    """All that its markup depends on, apart from the ruleset, its children, and the values in its cells."""
    children: Sequence["Region"] = ()
    fixed: Any = None
    """What its template needs that the ruleset alone decides."""


@cache
def _template(name: str) -> Any:
    found: Any = get_template(f"sheets/regions/{name}.html")
    return found.template


@dataclass
class Page:
    presenter: Presenter
    editable: bool
    held: frozenset[str] = frozenset()
    """The marks of the regions that the browser holds."""
    has_panels: bool = True
    """False for a shared or a past sheet, whose items cannot be opened."""
    sheet: Sheet = field(init=False)

    def __post_init__(self) -> None:
        self.sheet = self.presenter.sheet

    @cached_property
    def url(self) -> str:
        return self.presenter.access.character.get_absolute_url()

    @cached_property
    def names(self) -> dict[str, Any]:
        """What every template of the page and its panels can read."""
        access = self.presenter.access
        names = {"character": access.character, "access": access, "ruleset": self.sheet.ruleset}
        return {"page": self, "editable": self.editable, "url": self.url, **names}

    @cached_property
    def context(self) -> Context:
        return Context(dict(self.names), use_l10n=False)

    @cached_property
    def salt(self) -> str:
        return f"{self.presenter.access.character.release_id} {self.editable}"

    def mark(self, region: Region) -> str:
        """Changes whenever the region's markup does."""
        written = to_json((self.salt, region.id, region.data, [child.id for child in region.children]), fallback=repr)
        return f"{zlib.crc32(written):x}{zlib.adler32(written) & 0xFFF:x}"

    def render(self, region: Region) -> SafeString:
        mark = self.mark(region)
        if mark in self.held:
            return format_html('<template data-keep="{}"></template>', region.id)
        attributes = SafeString(f'id="{escape(region.id)}" data-mark="{mark}"')
        names = {"attributes": attributes, "data": region.data, "children": region.children, "fixed": region.fixed}
        with self.context.push(names):
            return SafeString(_template(region.template).render(self.context))

    def updates(self, region: Region, covered: bool = False) -> Iterator[str]:
        """The markup of each outermost region that the browser lacks."""
        lacking = self.mark(region) not in self.held
        if lacking and not covered:
            yield self.render(region)
        for child in region.children:
            yield from self.updates(child, covered=lacking)
