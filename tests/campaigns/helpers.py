from html import unescape

from django.urls import reverse
from django.utils.html import strip_tags


def url(name, *subjects):
    return reverse(name, args=[getattr(subject, "pk", subject) for subject in subjects])


def words(response):
    """The text that a person would read."""
    return " ".join(unescape(strip_tags(response.text)).split())


def fresh(row):
    row.refresh_from_db()
    return row


def held(character, name):
    """How many of an item, known by its entry or its own name."""
    items = fresh(character).document.get("items", ())
    return sum(item.get("quantity", 1) for item in items if name in (item.get("entry"), item.get("name")))


def item_id(character, name):
    return next(
        item["id"] for item in fresh(character).document["items"] if name in (item.get("entry"), item.get("name"))
    )


def value(character, key):
    return fresh(character).sheet().values[key]


def money(character):
    return fresh(character).document.get("inputs", {}).get("money.metz", 0)
