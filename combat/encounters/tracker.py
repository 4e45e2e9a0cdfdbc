"""An encounter as one viewer gets it. Players get no hidden combatants, and enemies' health as a word."""

from dataclasses import dataclass, field
from uuid import UUID

from combat.encounters.clocks import Edge, is_timed
from combat.encounters.fight import Fight
from combat.models import Combatant
from rules.datatypes import Json
from sheets.formatting import duration
from sheets.models import Character

_WOUNDS = ((1, "Unhurt"), (0.5, "Hurt"), (0.25, "Badly hurt"), (0, "Near collapse"))
_SOON_SECONDS = 600


@dataclass
class Borne:
    """An effect on a combatant."""

    id: str
    name: str
    lasts: str


@dataclass
class Vitals:
    hp: str
    hp_max: str
    defense: str


@dataclass
class Fighter:
    id: UUID
    name: str
    url: str
    """The path of its sheet."""
    npc: bool
    current: bool
    initiative: int | None
    tiebreaks: list[int]
    health: str
    vitals: Vitals | None
    """Null for an enemy, unless the viewer is a GM."""
    effects: list[Borne]
    hidden: bool
    revealed: bool
    can_see: bool
    """Whether the viewer can open its sheet."""
    can_edit: bool


@dataclass
class Expiry:
    combatant: str
    effect: str
    round: int
    edge: Edge
    turn: str
    """The name of the combatant on whose turn it ends. Empty if that one is hidden."""


@dataclass
class Happening:
    combatant: str
    text: str


@dataclass
class Tracker:
    id: UUID
    name: str
    url: str
    round: int
    """0 until it starts."""
    step: int
    ended: bool
    revision: int
    turn: UUID | None = None
    """The combatant whose turn it is. Null for a player while that one is hidden."""
    combatants: list[Fighter] = field(default_factory=list)
    expiring: list[Expiry] = field(default_factory=list)
    """Soonest first."""
    happened: list[Happening] = field(default_factory=list)
    """What the latest step did."""


def tracker_of(fight: Fight) -> Tracker:
    row, is_gm, timeline = fight.encounter, fight.sight.is_gm, fight.timeline()
    tracker = Tracker(row.id, row.name, row.get_absolute_url(), row.round, row.step, row.ended, row.revision)
    names = {each.key: str(each) for each in fight.places if is_gm or not each.hidden}
    said: Json = row.steps.filter(number=row.step).values_list("said", flat=True).first() or {}
    expiring = []
    for combatant in fight.present:
        if combatant.key not in names:
            continue
        fighter, effects = _fighter(fight, combatant)
        tracker.combatants.append(fighter)
        if fighter.current:
            tracker.turn = fighter.id
        if fighter.vitals is None or row.ended:
            continue
        if combatant.key in said:
            tracker.happened.append(Happening(fighter.name, said[combatant.key]))
        for effect, borne in zip(effects, fighter.effects, strict=True):
            if _ends_soon(effect) and (expiry := timeline.expiry(combatant.key, effect)):
                (round_, turn), edge = expiry
                expiring.append((expiry, Expiry(fighter.name, borne.name, round_, edge, names.get(turn, ""))))
    tracker.expiring = [each for _, each in sorted(expiring, key=lambda pair: timeline.rank(pair[0]))]
    return tracker


def _ends_soon(effect: Json) -> bool:
    return is_timed(effect) and ("until" in effect or effect["seconds"] <= _SOON_SECONDS)


def _fighter(fight: Fight, combatant: Combatant) -> tuple[Fighter, list[Json]]:
    character, access = combatant.character, fight.sight.access(combatant.character)
    ruleset = character.ruleset
    glance, npc = combatant.glance(), character.role == Character.Role.NPC
    is_open = access.can_see or not npc
    unlisted = {"trait"} if access.can_see else {"trait", "cooldown"}
    effects = [effect for effect in glance.effects if not any(map(effect.get, unlisted))]
    vitals = Vitals(*(glance.shown.get(key, "") for key in ("hp.current", "hp.max", ruleset.about.defense)))
    fighter = Fighter(
        id=character.id,
        name=character.name,
        url=character.get_absolute_url(),
        npc=npc,
        current=fight.encounter.running and combatant.key == fight.encounter.turn,
        initiative=combatant.rolls[0] if combatant.rolls else None,
        tiebreaks=combatant.rolls[1:] if fight.sight.is_gm else [],  # A tie could be with someone hidden.
        health=health_word(glance.values),
        vitals=vitals if is_open else None,
        effects=[
            Borne(effect["id"], effect["name"], duration(ruleset, effect) if is_open else "") for effect in effects
        ],
        hidden=combatant.hidden,
        revealed=character.id in fight.sight.revealed,
        can_see=access.can_see,
        can_edit=access.can_edit,
    )
    return fighter, effects


def health_word(values: Json) -> str:
    if (state := str(values.get("hp.state", "ok"))) != "ok":
        return state.capitalize()
    if values["hp.current"] <= 0 < values["hp.max"]:
        return "Down"
    return next((word for part, word in _WOUNDS if values["hp.current"] >= part * values["hp.max"]), "Down")
