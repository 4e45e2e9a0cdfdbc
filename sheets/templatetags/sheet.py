"""What the panels of a sheet share with its regions."""

from django import template
from django.template import Context

from sheets import formatting
from sheets.pages import cells
from sheets.pages.markdown import markdown
from sheets.pages.regions import Page

register = template.Library()
register.filter(markdown)
register.simple_tag(cells.command)


@register.simple_tag(takes_context=True)
def label(context: Context, key: str, short: bool = False) -> str:
    page: Page = context["page"]
    return page.label(key, short)


@register.simple_tag(takes_context=True)
def cell(context: Context, key: str, plain: bool = False) -> str:
    page: Page = context["page"]
    return page.cell(key, plain)


@register.simple_tag(takes_context=True)
def shown(context: Context, key: str) -> str:
    return formatting.shown(context["page"].sheet, key)
