"""Commands on who is in an encounter."""

from collections.abc import Iterator, Sequence
from itertools import count, islice
from typing import Annotated, Literal
from uuid import UUID

from pydantic import Field

from combat import sight
from combat.attacks import mechanic_of, quick_character, quick_override
from combat.encounters import turns
from combat.encounters.base import EncounterCommand
from combat.encounters.fight import Fight
from combat.encounters.initiative import roll_initiative
from combat.mechanics.base import UNARMED
from combat.models import Combatant
from combat.rolls.rolling import fair_die
from combat.shapes import Options, Title, Whole, typed_options
from rules import limits
from rules.datatypes import Json, check_stored
from rules.errors import Refused
from rules.ruleset import Ruleset
from rules.schema.base import Name
from sheets.commands import writer
from sheets.commands.base import Quantity
from sheets.commands.writer import Conflict
from sheets.models import Character
from sheets.typed import read_typed

MOST_COMBATANTS = 200


def require_free(fight: Fight, combatants: Sequence[Combatant]) -> None:
    """In two fights at once, a character's effects would run out twice as fast."""
    others = sight.fighting().filter(character__in=[each.character_id for each in combatants])
    for other in others.exclude(encounter=fight.encounter).select_related("character", "encounter")[:1]:
        raise Conflict(f"{other} is still fighting in “{other.encounter}”. End that, or take them out.", "command")


def _character(fight: Fight, character_id: UUID, field: str) -> Character:
    if character := fight.sight.characters().filter(pk=character_id).first():
        return character
    raise Refused("That character is not in this campaign.", field)


class _Joining(EncounterCommand):
    hidden: bool = False
    """Whether players are kept from seeing these NPCs."""

    def join(self, fight: Fight, characters: Sequence[Character], extra: bool = False) -> None:
        known, joined = {each.character_id: each for each in fight.places}, []
        for character in characters:
            if (combatant := known.get(character.id)) is None:
                combatant = Combatant(encounter=fight.encounter, character=character, extra=extra)
                fight.places.append(combatant)
            elif not combatant.left:
                continue
            is_npc = character.role == Character.Role.NPC
            combatant.left = False
            combatant.hidden = is_npc and (self.hidden or (character.hidden and not combatant.extra))
            combatant.save()
            joined.append(combatant)
        if len(fight.present) > MOST_COMBATANTS:
            raise Refused(f"An encounter can have at most {MOST_COMBATANTS} combatants.", "count")
        if fight.encounter.running:
            require_free(fight, joined)
            if fight.ruleset.about.initiative:
                roll_initiative(fight, [each for each in joined if not each.rolls], fair_die)


class AddCombatants(_Joining):
    """Adds characters of the campaign, each with its own sheet. A hidden NPC joins hidden."""

    command: Literal["add"]
    characters: Annotated[list[UUID], Field(max_length=MOST_COMBATANTS)] = []

    def apply(self, fight: Fight) -> None:
        if not self.characters:
            raise Refused("Choose who joins.", "characters")
        self.join(fight, [_character(fight, each, "characters") for each in dict.fromkeys(self.characters)])


class _Extras(_Joining):
    count: Annotated[Quantity, Field(le=50)] = 1

    def make(self, fight: Fight, document: Json, release: str) -> None:
        """Extras are hidden NPCs of the campaign, so players meet them only in the fight."""
        fields = {"owner": None, "campaign": fight.campaign, "role": Character.Role.NPC, "hidden": True}
        summary = f"Made for {fight.encounter.name}"
        made = [
            writer.create({**document, "name": name}, release, fight.sight.user, summary, **fields)
            for name in islice(self.free_names(fight, document["name"]), self.count)
        ]
        self.join(fight, made, extra=True)

    def free_names(self, fight: Fight, name: str) -> Iterator[str]:
        taken = set(fight.sight.characters().values_list("name", flat=True))
        if self.count == 1 and name not in taken:
            yield name
        numbered = (f"{name[: limits.NAME_LENGTH - 10]} {number}" for number in count(1))
        yield from (each for each in numbered if each not in taken)


class AddCopies(_Extras):
    """Adds numbered copies of a character, which last as long as the encounter."""

    command: Literal["add_copies"]
    character: UUID

    def apply(self, fight: Fight) -> None:
        original = _character(fight, self.character, "character")
        self.make(fight, original.document, original.release_id)


def own_rolls(ruleset: Ruleset) -> dict[str, str]:
    """The value that each of a quick NPC's own rolls overrides, where the ruleset has one."""
    wanted = (
        ("initiative", ruleset.about.initiative),
        ("attack", f"{UNARMED}.attack"),
        ("attack", f"{UNARMED}.pool"),
        ("damage", f"{UNARMED}.damage"),
    )
    return {name: key for name, key in wanted if key in ruleset.values and ruleset.values[key].roll}


class AddQuick(_Extras):
    """Adds NPCs that are only a few numbers, and last as long as the encounter."""

    command: Literal["add_quick"]
    name: Title
    initiative: Whole | None = None
    """The ruleset's initiative value: a bonus, or the size of a pool."""
    attack: Whole | None = None
    """The bonus or the pool of its one attack, which stands in for an unarmed one."""
    damage: Name | None = None
    """That attack's dice, such as `1d8+2`, in a game that rolls damage."""
    numbers: Options = {}
    """By the keys of `quick_numbers`, which come with any character's attacks."""

    def apply(self, fight: Fight) -> None:
        ruleset = fight.ruleset
        numbers = typed_options(mechanic_of(ruleset).quick_numbers(), self.numbers)
        document = quick_character(ruleset, numbers, self.name)
        keys = own_rolls(ruleset)
        for name, typed in self.model_dump(include={"initiative", "attack", "damage"}, exclude_none=True).items():
            if name not in keys:
                raise Refused(f"{ruleset.name} has no {name} roll.", name)
            type_ = ruleset.values[keys[name]].type
            check_stored(value := read_typed(typed, type_, name), type_, name)
            document["overrides"][keys[name]] = quick_override(value)
        self.make(fight, document, fight.campaign.release_id)


class RemoveCombatant(EncounterCommand):
    """Takes a combatant out. `add` brings it back, at its old place."""

    command: Literal["remove"]
    combatant: UUID

    def apply(self, fight: Fight) -> None:
        combatant = fight.combatant(self.combatant)
        turns.end_turn_effects(fight, [combatant])
        combatant.left = True
        combatant.save(update_fields=["left"])


class HideCombatant(EncounterCommand):
    """Hides an NPC from the players, or shows it."""

    command: Literal["hide"]
    combatant: UUID
    hidden: bool = True

    def apply(self, fight: Fight) -> None:
        combatant = fight.combatant(self.combatant)
        if combatant.character.role != Character.Role.NPC:
            raise Refused("Only an NPC can be hidden.", "combatant")
        combatant.hidden = self.hidden
        combatant.save(update_fields=["hidden"])


class RevealCombatant(EncounterCommand):
    """Lets players see odds and steps against a combatant, or stops that."""

    command: Literal["reveal"]
    combatant: UUID
    revealed: bool = True

    def apply(self, fight: Fight) -> None:
        sight.reveal(fight.sight.user, fight.combatant(self.combatant).character_id, self.revealed)
