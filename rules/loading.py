"""Loads, checks and publishes every ruleset, all or nothing."""

import hashlib
from pathlib import Path

from django.apps import apps
from django.db import transaction

from rules import models
from rules.checks.ruleset import check_ruleset
from rules.errors import Refused
from rules.fixtures import folders, read_layers
from rules.offline import examples
from rules.packs import Pack, Row
from rules.releases import freeze, layers_of
from rules.ruleset import Ruleset


@transaction.atomic
def load_rulesets() -> list[str]:
    """Gives the keys of the rulesets that have a new release. Folders that have not changed cost nothing."""
    found = folders()
    stored = {pack.key: pack for pack in models.Pack.objects.all()}
    digests = {key: _digest(folder) for key, folder in found.items()}
    stale = {key for key in found if key not in stored or stored[key].files_digest != digests[key]}
    for _ in stored:  # A pack is published again when any pack below it is.
        stale |= {key for key, pack in stored.items() if pack.base_id in stale and key in found}

    layered = sorted((read_layers(key) for key in stale), key=len)
    for layers in layered:
        _load(layers, found[layers[-1].key], digests[layers[-1].key])
    # A pack without a folder came from `loaddata`, and is published from its rows; or its folder was deleted.
    models.Pack.objects.exclude(key__in=found).exclude(files_digest="").delete()
    for pack in models.Pack.objects.exclude(key__in=found):
        _publish_rows(pack)

    newest = models.Pack.objects.values_list("key", "release_id")
    return [key for key, release in newest if key not in stored or stored[key].release_id != release]


def _digest(folder: Path) -> str:
    return hashlib.sha256(b"".join(file.read_bytes() for file in sorted(folder.glob("*.json")))).hexdigest()


def _load(layers: list[Pack], folder: Path, digest: str) -> None:
    ruleset, pack = Ruleset(layers), layers[-1]
    check_ruleset(ruleset)
    base = models.Pack.objects.get(key=layers[-2].key) if layers[:-1] else None
    release = freeze(pack, base.release_id if base else None, pack.key)
    models.Pack(key=pack.key, name=pack.name, base=base, data=pack.data, release_id=release, files_digest=digest).save()
    models.Entry.objects.filter(pack=pack.key).delete()
    models.Entry.objects.bulk_create(models.Entry(pack_id=pack.key, **row.to_json()) for row in pack.rows)
    example = apps.get_model("sheets", "Example")
    example.objects.filter(ruleset=pack.key).delete()
    example.objects.bulk_create(example(**fields) for fields in examples(folder, ruleset))


def _publish_rows(stored: models.Pack) -> None:
    base = stored.base.release_id if stored.base else None
    if stored.base and not base:
        raise Refused(f"Its base, {stored.base.key}, has no release.", f"pack {stored.key}")
    rows = tuple(Row(row.kind, row.key, row.name, row.data, stored.key) for row in stored.entries.order_by("id"))
    pack = Pack(stored.key, stored.name, stored.data, rows)
    if pack.digest(base or "") != stored.release_id:
        check_ruleset(Ruleset([*(layers_of(base).packs if base else ()), pack]))
        stored.release_id = freeze(pack, base, pack.key)
        stored.save()
