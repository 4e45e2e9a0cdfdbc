"""A sheet's page is a tree of regions. The browser says which it holds, and is sent only the others."""

import zlib
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from html import escape
from typing import Any

from markupsafe import Markup
from pydantic_core import to_json

from rules.engine.sheet import Sheet
from sheets.pages import cells
from sheets.pages.macros import macro
from sheets.presenter import Presenter


@dataclass(slots=True)
class Region:
    id: str
    macro: str
    """FILE:MACRO under templates/sheets/regions/."""
    data: Any = None
    """All that its markup depends on, apart from the ruleset, its children, and the values in its cells."""
    children: Sequence["Region"] = ()
    fixed: Any = None
    """What its macro needs that the ruleset alone decides."""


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
    def salt(self) -> str:
        return f"{self.presenter.access.character.release_id} {self.editable}"

    def mark(self, region: Region) -> str:
        """Changes whenever the region's markup does."""
        written = to_json((self.salt, region.id, region.data, [child.id for child in region.children]), fallback=repr)
        return f"{zlib.crc32(written):x}{zlib.adler32(written) & 0xFFF:x}"

    def label(self, key: str, short: bool = False) -> str:
        return cells.label(self.sheet, key, short)

    def cell(self, key: str, plain: bool = False) -> Markup:
        return cells.cell(self.sheet, self.editable, key, plain)

    def render(self, region: Region) -> str:
        mark, name = self.mark(region), escape(region.id)
        if mark in self.held:
            return Markup(f'<template data-keep="{name}"></template>')
        return macro(f"sheets/regions/{region.macro}")(self, region, Markup(f'id="{name}" data-mark="{mark}"'))

    def children(self, region: Region) -> Markup:
        return Markup("".join(map(self.render, region.children)))

    def updates(self, region: Region, covered: bool = False) -> list[str]:
        """The markup of each outermost region that the browser lacks."""
        lacking = self.mark(region) not in self.held
        found = [self.render(region)] if lacking and not covered else []
        for child in region.children:
            found += self.updates(child, covered=lacking)
        return found
