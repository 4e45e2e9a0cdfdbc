"""A whole campaign as a file: its rules, its characters, its NPCs and its stash."""

from dataclasses import dataclass
from typing import Annotated, Any, Literal, NotRequired
from uuid import UUID

from pydantic import AfterValidator, Field, TypeAdapter, ValidationError, with_config
from typing_extensions import TypedDict

from rules.checks.characters import check_shape
from rules.datatypes import Json
from rules.errors import Refused, from_validation
from rules.schema.base import STRICT, Key, Name, storable
from rules.schema.character import FORMAT, CharacterFile
from sheets import rights
from sheets.campaigns.founding import checked_name, found
from sheets.characters.files import Arrival, FileRules, in_order, rules_fields
from sheets.models import Campaign, Character, User
from sheets.portraits import store as portraits
from sheets.presenter import Presenter
from sheets.rights import Access
from sheets.transactions import writing

FILE_BYTES = 25_000_000
CHARACTERS = 1_000
_FLAGS = {"hidden": ("npc",), "retired": ("player", "npc"), "open_to_party": ("player", "npc")}
"""Each with the roles that can have it."""


@with_config(STRICT)
class CastMember(TypedDict):
    role: Literal["player", "npc", "stash"]
    hidden: NotRequired[bool]
    retired: NotRequired[bool]
    open_to_party: NotRequired[bool]
    character: CharacterFile


@with_config(STRICT)
class CampaignFile(TypedDict):
    format: Literal[1]
    ruleset: Key
    name: Name
    gm_notes: NotRequired[Annotated[str, AfterValidator(storable)]]
    characters: Annotated[list[CastMember], Field(max_length=CHARACTERS)]
    release: NotRequired[Name]
    packs: NotRequired[Annotated[list[dict[str, Any]], Field(max_length=10)]]


def is_campaign(content: Any) -> bool:
    return isinstance(content, dict) and {"format", "characters"} <= content.keys()


def export(user: User, campaign_id: UUID) -> Json:
    """All of it for a GM. A player gets the sheets that they can open, and no secrets."""
    member = rights.membership(user, campaign_id)
    campaign, cast = member.campaign, []
    for row in campaign.characters.order_by("created", "pk"):
        access = Access(row, user)
        access.member = member
        if access.can_see:
            own_rules = {} if row.release_id == campaign.release_id else rules_fields(row.release_id)
            flags = {flag: True for flag, roles in _FLAGS.items() if row.role in roles and getattr(row, flag)}
            character = in_order(Presenter(access).document) | own_rules | portraits.file_fields(row)
            cast.append({"role": row.role, **flags, "character": character})
    notes = {"gm_notes": campaign.gm_notes} if member.is_gm and campaign.gm_notes else {}
    heading = {"format": FORMAT, "ruleset": campaign.ruleset.key, "name": campaign.name}
    return {**heading, **notes, "characters": cast, **rules_fields(campaign.release_id)}


@dataclass
class CampaignArrival:
    """A campaign that has been read, with every sheet computed."""

    file: Json
    rules: FileRules
    cast: list[tuple[Json, Arrival]]

    @classmethod
    def read(cls, content: Any) -> "CampaignArrival":
        if not is_campaign(content):
            raise Refused("This is not a campaign file: it needs “format” and “characters”.", "file")
        check_shape({key: content[key] for key in ("format", "ruleset", "name") if key in content})
        try:
            file = dict(TypeAdapter(CampaignFile).validate_python(content))
        except ValidationError as error:
            raise from_validation(error) from error
        file["name"] = checked_name(content["name"])
        if sum(each["role"] == "stash" for each in content["characters"]) > 1:
            raise Refused("A campaign has only one stash.", "characters")
        rules = FileRules.read(file)
        return cls(file, rules, [(each, _read(each, rules, i)) for i, each in enumerate(content["characters"])])

    @property
    def notices(self) -> list[str]:
        return list(dict.fromkeys(self.rules.notices + [text for _, each in self.cast for text in each.notices]))

    def save(self, user: User, **fields: object) -> Campaign:
        """The user becomes its GM, and holds the players' characters until they are handed over."""
        with writing():
            release, notes = self.rules.store(), self.file.get("gm_notes", "")
            campaign = found(user, self.file["name"], release, "Imported the campaign", gm_notes=notes, **fields)
            for place, arrival in self.cast:
                standing = {key: value for key, value in place.items() if key != "character"}
                standing["owner"] = user if place["role"] == Character.Role.PLAYER else None
                stored = release if arrival.rules is self.rules else ""
                arrival.save(user, stored_release=stored, campaign=campaign, **standing)
        return campaign


def _read(place: Json, rules: FileRules, index: int) -> Arrival:
    character = place["character"]
    for flag, roles in _FLAGS.items():
        if place.get(flag) and place["role"] not in roles:
            raise Refused(f"{character['name']}: A {place['role']} cannot be “{flag}”.", f"characters.{index}.{flag}")
    try:
        if character["ruleset"] != rules.ruleset.key:
            raise Refused(f"This character is not of {rules.ruleset.name}.", "ruleset")
        return Arrival.read(character, None if character.keys() & {"release", "packs"} else rules)
    except Refused as error:
        field = f"characters.{index}.character.{error.field}".rstrip(".")
        raise Refused(f"{character['name']}: {error.message}", field) from error
