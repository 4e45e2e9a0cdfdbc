"""From a release's id to its compiled ruleset. Releases never change, so these caches are never stale."""

import json
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from rules import models
from rules.checks.ruleset import check_ruleset
from rules.errors import unknown
from rules.packs import Pack
from rules.ruleset import Ruleset


class Layers(NamedTuple):
    published: str
    """The id of the ruleset's own release, under any homebrew."""
    packs: tuple[Pack, ...]
    homebrew: tuple[Pack, ...]


@lru_cache(maxsize=256)
def layers_of(release_id: str) -> Layers:
    release = models.Release.objects.get(pk=release_id)
    pack = Pack.from_json(json.loads(release.content))
    under = layers_of(release.base_id) if release.base_id else Layers("", (), ())
    if release.homebrew:
        return under._replace(homebrew=(*under.homebrew, pack))
    return Layers(release_id, (*under.packs, pack), ())


@lru_cache(maxsize=128)
def ruleset_of(release_id: str) -> Ruleset:
    layers = layers_of(release_id)
    return Ruleset(layers.packs, layers.homebrew)


def newest_releases() -> dict[str, str]:
    """The id of each offered ruleset's newest release."""
    packs = models.Pack.objects.exclude(release=None).order_by("name")
    return dict(packs.values_list("key", "release_id"))


def newest_release(ruleset: str) -> str:
    releases = newest_releases()
    if ruleset not in releases:
        raise unknown("ruleset", ruleset, releases, "ruleset")
    return releases[ruleset]


def freeze(pack: Pack, base: str | None, ruleset: str, homebrew: bool = False) -> str:
    """Stores a checked pack as a release, unless it is one already."""
    content = json.dumps(pack.to_json(), separators=(",", ":"))
    digest = pack.digest(base or "")
    release = models.Release(id=digest, ruleset=ruleset, base_id=base, homebrew=homebrew, content=content)
    models.Release.objects.bulk_create([release], ignore_conflicts=True)
    return digest


def with_homebrew(release_id: str, homebrew: Sequence[Pack]) -> str:
    """Checks and publishes these packs over a release, in place of any homebrew that it has."""
    layers = layers_of(release_id)
    top = layers.published
    if homebrew:
        check_ruleset(Ruleset(layers.packs, homebrew))
    for pack in homebrew:
        top = freeze(pack, top, layers.packs[-1].key, homebrew=True)
    return top
