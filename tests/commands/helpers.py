"""Short ways to run commands, and to look at what they did."""

import pytest

from rules.errors import Refused
from sheets.commands.registry import read_command


def send(character, user, command, **fields):
    """Runs a command exactly as given, with no revision of its own."""
    return read_command({"command": command, **fields}).run(character.id, user)


def item(entry, id=None, **more):
    return {"id": id or entry, "entry": entry, **more}


def stored(character, item_id):
    return next(each for each in character.document["items"] if each["id"] == item_id)


def stacks(character, entry):
    """The quantity of each stack of an entry."""
    return [each.get("quantity", 1) for each in character.document.get("items", ()) if each.get("entry") == entry]


def refusal(run, character, command, **fields):
    """The refusal of a command, which must have changed nothing."""
    character.refresh_from_db()
    before = character.document, character.revision, character.changes.count()
    with pytest.raises(Refused) as caught:
        run(character, command, **fields)
    character.refresh_from_db()
    assert (character.document, character.revision, character.changes.count()) == before
    return caught.value
