"""The character file, going out and coming in. Reading one saves nothing, so it can be shown first."""

import json
from dataclasses import dataclass, field, replace
from typing import Any

from django.http import HttpResponse

from rules import limits
from rules.checks.characters import check_character, check_shape
from rules.checks.ruleset import check_ruleset
from rules.datatypes import Json
from rules.engine.sheet import Sheet, evaluate
from rules.errors import Refused
from rules.models import Release
from rules.packs import Pack
from rules.releases import layers_of, newest_release, ruleset_of, with_homebrew
from rules.ruleset import Ruleset
from rules.schema.character import CharacterFile
from sheets.characters.transfer import file_response, file_stem
from sheets.commands import writer
from sheets.models import Character, User
from sheets.portraits import store as portraits
from sheets.portraits.pictures import Picture
from sheets.presenter import Presenter
from sheets.transactions import writing


def rules_fields(release_id: str) -> Json:
    """What a file needs so that it computes alike on another server."""
    layers = layers_of(release_id)
    packs = [pack.to_json() for pack in layers.homebrew]
    return {"release": layers.published, **({"packs": packs} if packs else {})}


def in_order(document: Json) -> Json:
    """Equal characters make equal bytes, in whatever order a database kept their keys."""
    ordered = json.loads(json.dumps(document, sort_keys=True))
    return {key: ordered[key] for key in CharacterFile.__annotations__ if key in ordered}


def export(presenter: Presenter) -> Json:
    character = presenter.access.character
    return in_order(presenter.document) | rules_fields(character.release_id) | portraits.file_fields(character)


def _encoded(file: Json, **layout: Any) -> bytes:
    return json.dumps(file, ensure_ascii=False, **layout).encode(errors="backslashreplace") + b"\n"


def download(file: Json) -> HttpResponse:
    content = _encoded(file, indent=1)
    if len(content) > limits.FILE_BYTES:  # Its indents must not keep a file from being imported.
        content = _encoded(file, separators=(",", ":"))
    return file_response(content, "application/json", f"{file_stem(file['name']) or 'statwright'}.json")


@dataclass
class FileRules:
    """The rules that a file asks for, checked but not yet stored."""

    published: str
    ruleset: Ruleset
    notices: list[str]

    @classmethod
    def read(cls, file: Json) -> "FileRules":
        wanted = file.get("release")
        here = wanted and Release.objects.filter(pk=wanted, ruleset=file["ruleset"], homebrew=False).exists()
        published = str(wanted) if here else newest_release(file["ruleset"])
        ruleset = ruleset_of(published)
        notices = [f"This server lacks the file's release of {ruleset.name}, so its newest is used."]
        if file.get("packs"):
            try:
                ruleset = Ruleset(ruleset.packs, [Pack.from_json(pack) for pack in file["packs"]])
                check_ruleset(ruleset)
            except Refused as error:
                raise Refused(str(error), "packs") from error
        return cls(published, ruleset, notices if wanted and not here else [])

    def store(self) -> str:
        return with_homebrew(self.published, self.ruleset.homebrew)


@dataclass
class Arrival:
    """A character that has been read and computed."""

    rules: FileRules
    sheet: Sheet
    notices: list[str] = field(default_factory=list)
    portrait: Picture | None = None

    @classmethod
    def read(cls, content: Any, rules: FileRules | None = None) -> "Arrival":
        rules = rules or FileRules.read(check_shape(content))
        character = check_character(rules.ruleset, content)
        return cls(rules, evaluate(rules.ruleset, character), rules.notices, portraits.picture_in(character))

    def noting(self, notices: list[str]) -> "Arrival":
        return replace(self, notices=[*self.notices, *notices])

    def save(self, user: User, summary: str = "Imported", *, stored_release: str = "", **fields: Any) -> Character:
        """`stored_release` spares storing its rules again, for each character of a campaign."""
        with writing():
            release = stored_release or self.rules.store()
            character = writer.create(self.sheet.character, release, user, summary, **fields)
            if self.portrait:
                portraits.keep(character, self.portrait)
        return character
