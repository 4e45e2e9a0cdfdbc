"""Fills a benchmark's database, from a process of its own: `history COUNT`, or `homebrew COUNT`."""

import json
import sys

import django
from django.db import connection, models, transaction

django.setup()

from rules.packs import Pack  # noqa: E402
from rules.releases import freeze  # noqa: E402
from sheets.models import Campaign, Change, Character, Member, User  # noqa: E402

_CHARACTERS_EACH, _CHANGES_EACH = 100, 10


def _copy(model: type[models.Model], source: str, **replaced: str) -> None:
    """Copies rows inside PostgreSQL. In `source`, the row to copy is called `seed`."""
    fields = [field for field in model._meta.concrete_fields if not isinstance(field, models.AutoField)]
    names = ", ".join(f'"{field.column}"' for field in fields)
    values = ", ".join(replaced.get(field.name, f'seed."{field.column}"') for field in fields)
    with connection.cursor() as cursor:
        cursor.execute(f"INSERT INTO {model._meta.db_table} ({names}) SELECT {values} FROM {source}")


def history(count: int) -> None:
    """Other users' copies of the characters that are there, each with ten rows of history."""
    users = User.objects.bulk_create(User(username=f"crowd-{n}") for n in range(count // _CHARACTERS_EACH))
    characters, changes = Character._meta.db_table, Change._meta.db_table
    copies = f"{characters} seed, generate_series(1, {count // Character.objects.count()}) n"
    _copy(Character, copies, id="gen_random_uuid()", owner=f"{users[0].pk} + n % {len(users)}", revision="10")
    edit = f"(SELECT * FROM {changes} WHERE command = 'set' LIMIT 1) seed"
    rows = f"{edit}, {characters} copy, generate_series(1, {_CHANGES_EACH}) n WHERE copy.owner_id >= {users[0].pk}"
    _copy(Change, rows, character="copy.id", revision="n", request_id="gen_random_uuid()", user="copy.owner_id")
    with connection.cursor() as cursor:
        cursor.execute("VACUUM ANALYZE")  # Now, so that PostgreSQL does not set about it while times are taken.


@transaction.atomic
def homebrew(count: int) -> None:
    """Campaigns with an item of their own, which a copy of one of the characters wears. Prints the copies."""
    seeds, made = list(User.objects.earliest("pk").characters.all()), []
    for number in range(count):
        seed = seeds[number % len(seeds)]
        about, key = seed.ruleset.about, f"charm-{number}"
        charm = {"active": ["worn"], "modifiers": [{"target": "hp.max", "add": 1 + number % 3}]}
        entry = {"kind": about.custom_kind, "key": key, "name": f"Charm {number}", "data": charm}
        pack = Pack.from_json({"key": "homebrew", "name": "Homebrew", "entries": [entry]})
        release = freeze(pack, seed.release_id, seed.ruleset.key, homebrew=True)
        campaign = Campaign.objects.create(name=f"Table {number}", founder_id=seed.owner_id, release_id=release)
        Member.objects.create(campaign=campaign, user_id=seed.owner_id, is_gm=True)
        items = [*seed.document["items"], {"id": "charm", "entry": key, "state": "worn"}]
        copy = Character.objects.create(
            owner_id=seed.owner_id,
            campaign=campaign,
            release_id=release,
            name=seed.name,
            document={**seed.document, "items": items},
        )
        made.append({"id": str(copy.id), "url": copy.get_absolute_url(), "revision": 1, "ruleset": seed.ruleset.key})
    print(json.dumps(made))


if __name__ == "__main__":
    {"history": history, "homebrew": homebrew}[sys.argv[1]](int(sys.argv[2]))
