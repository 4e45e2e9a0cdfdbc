"""Odds and attacks."""

from uuid import UUID

from rest_framework.request import Request

from combat import sight
from combat.attacking import applying, resolving
from combat.attacking.aiming import Aim, Attacker
from combat.attacking.resolving import ShownAttack
from combat.attacks import odds_json
from combat.mechanics.base import Option
from rules.datatypes import Json
from sheets.api.router import Router, Shape
from sheets.rights import user_of

api = Router("Attacks")


class WeaponChoice(Shape):
    key: str
    name: str
    options: list[Option]


class TargetChoice(Shape):
    id: UUID
    name: str
    known: bool
    """Whether the caller can have odds and steps against it."""


class Arsenal(Shape):
    weapons: list[WeaponChoice]
    targets: list[TargetChoice]
    quick_numbers: list[Option]
    """The keys of a typed `defense`, and of a quick NPC's `numbers`."""


class AttackOdds(Shape):
    any_hit: float
    mean_damage: float
    drop: float
    """The chance that the target goes down."""
    damage: dict[str, float]
    """The chance of each amount of damage to the first target."""


class Revealed(Shape):
    revealed: bool


@api.get("characters/<uuid:character_id>/attacks/", Arsenal)
def arsenal(request: Request, character_id: UUID) -> Json:
    """What a character can attack with, each weapon's options, and whom it can aim at."""
    attacker = Attacker.load(user_of(request), character_id)
    mechanic, knows = attacker.mechanic, attacker.sight.knows
    return {
        "weapons": [
            {"key": key, "name": name, "options": mechanic.options(attacker.sheet, key)}
            for key, name in attacker.weapons.items()
        ],
        "targets": [{"id": key, "name": each.name, "known": knows(each)} for key, each in attacker.candidates.items()],
        "quick_numbers": mechanic.quick_numbers(),
    }


@api.post("characters/<uuid:character_id>/odds/", AttackOdds, writes=False)
def odds(request: Request, character_id: UUID, body: Aim) -> Json:
    """The exact odds of one attack. 403 against a target whose numbers the caller may not know."""
    return odds_json(Attacker.load(user_of(request), character_id).build_for_odds(body))


@api.post("characters/<uuid:character_id>/attacks/", ShownAttack, status=201)
def roll(request: Request, character_id: UUID, body: resolving.AttackRoll) -> ShownAttack:
    """Rolls an attack into the log. No sheet changes until it is applied."""
    return resolving.roll_attack(user_of(request), character_id, body)


@api.get("attacks/<int:attack_id>/", ShownAttack)
def outcome(request: Request, attack_id: int) -> ShownAttack:
    """A rolled attack, with its steps."""
    return resolving.show(*resolving.find(user_of(request), attack_id))


@api.post("attacks/<int:attack_id>/apply/", ShownAttack)
def apply(request: Request, attack_id: int) -> ShownAttack:
    """Applies an attack, for its targets' owner or a GM. A second call changes nothing."""
    return applying.apply(user_of(request), attack_id)


@api.post("attacks/<int:attack_id>/dismiss/", ShownAttack)
def dismiss(request: Request, attack_id: int) -> ShownAttack:
    """Turns down a proposed attack."""
    return applying.dismiss(user_of(request), attack_id)


@api.post("attacks/<int:attack_id>/undo/", ShownAttack)
def undo(request: Request, attack_id: int) -> ShownAttack:
    """Takes back an applied attack, on every character that it changed."""
    return applying.undo(user_of(request), attack_id)


@api.put("characters/<uuid:character_id>/revealed/", Revealed)
def reveal(request: Request, character_id: UUID, body: Revealed) -> Revealed:
    """For a GM: lets players have odds and steps against a character, or stops that."""
    sight.reveal(user_of(request), character_id, body.revealed)
    return body
