"""All of a user's data as one ZIP file. It holds what they may see, so no GM's secrets reach a player."""

import json
from collections.abc import Iterator
from pathlib import PurePosixPath
from typing import IO
from zipfile import ZIP_DEFLATED, ZipFile

from django.db.models import Q
from django.dispatch import Signal

from sheets.accounts import deleted
from sheets.characters import campaign_files, files
from sheets.characters.transfer import file_stem
from sheets.history import lines
from sheets.models import Campaign, Character, User
from sheets.presenter import Presenter
from sheets.rights import Access

archiving = Signal()
"""Sent with `user` and `files`, to which a receiver adds the name and content of its own."""


def write_archive(user: User, target: IO[bytes]) -> None:
    with ZipFile(target, "w", ZIP_DEFLATED) as archive:
        for name, content in _files(user):
            archive.writestr(str(name), json.dumps(content, indent=1, default=str))


def _files(user: User) -> Iterator[tuple[PurePosixPath | str, object]]:
    tokens = list(user.tokens.values("name", "read_only", "created"))
    yield "account.json", {"name": user.username, "joined": user.date_joined, "tokens": tokens}
    others: list[tuple[str, object]] = []
    archiving.send(User, user=user, files=others)
    yield from others

    for character in Character.with_deleted.filter(Q(deleted=None) | Q(pk__in=deleted.characters(user)), owner=user):
        folder, access = _folder("characters", character), Access(character, user)
        yield folder / "character.json", files.export(Presenter(access))
        yield folder / "history.json", _written(lines.of_character(access))

    for member in user.memberships.filter(campaign__deleted=None):
        folder = _folder("campaigns", member.campaign)
        yield folder / "campaign.json", campaign_files.export(user, member.campaign_id)
        yield folder / "history.json", _written(lines.of_campaign(member))


def _folder(kind: str, subject: Character | Campaign) -> PurePosixPath:
    return PurePosixPath(kind, f"{file_stem(subject.name)}-{subject.id.hex[:8]}".lstrip("-"))


def _written(rows: lines.Rows) -> list[dict[str, object]]:
    return [
        {"time": line.created, "who": line.who, "character": line.character, "what": line.summary}
        for line in map(lines.Line._make, rows)
    ]
