from django import template

from sheets.homebrew.updates import newer_than

register = template.Library()
register.filter("newer_release", newer_than)
