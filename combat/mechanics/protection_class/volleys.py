"""Breaks an attack into volleys: each a strike, a shot, a burst, a tap or a string of full auto."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, replace

from combat.dice.edges import EDGES
from combat.mechanics.base import Attack
from combat.mechanics.d20_rules import ADJACENT
from combat.mechanics.protection_class.arms import Check, Weapon, check_of, weapon_of
from combat.mechanics.reading import value_key, whole
from rules.dice import Dice
from rules.engine.things import Thing
from rules.numbers import Fraction

AIMING = "boon.aiming"
BURST_ROUNDS = 3
SPRAY_ROUNDS = 10
FULL_TURN_DEGREES = 45
CLOSE = ("point-blank", "short")
MELEE_MODES = ("strike", "charge")
SINGLE_ROUND_MODES = ("semi-auto", "pump", "slam", "barrels")

Term = tuple[str, Dice | int]


@dataclass(frozen=True)
class Volley:
    label: str
    weapon: Weapon
    mode: str
    edges: tuple[tuple[str, int], ...]
    terms: tuple[Term, ...]
    """All that is added to the d20, each with its reason."""
    to_hit: Check
    """Without its edge, which also depends on the target."""
    rounds: int = 1
    jam_checks: tuple[int, ...] = ()
    """In full auto, the rounds after which the gun may jam."""


def mode_of(attack: Attack) -> str:
    mode: str = attack.options.get("mode", "strike")
    return mode


def is_at_range(attack: Attack) -> bool:
    return mode_of(attack) not in MELEE_MODES


def is_adjacent(attack: Attack) -> bool:
    if is_at_range(attack):
        return bool(attack.options["range"] == "point-blank")
    return bool(attack.options.get("distance", ADJACENT) <= ADJACENT)


def space_edge(properties: tuple[str, ...], space: str) -> int | None:
    """What cramped quarters do to a melee weapon. None if it cannot be used there."""
    if "reach" in properties and space != "open":
        return None
    return -1 if space == "tight" and "nimble" not in properties else 0


def rounds_asked(attack: Attack) -> list[int]:
    """The rounds of each volley."""
    mode, options = mode_of(attack), attack.options
    if mode == "full-auto":
        return [options["rounds"]]
    if mode == "tap" and attack.item is not None:
        return [max(1, int(attack.item["rof"] // 10))]
    if mode == "burst":
        return [BURST_ROUNDS] * int(options["bursts"])
    return [1] * (int(options["shots"]) if mode in SINGLE_ROUND_MODES else 1)


def rof_cost(attack: Attack, rounds: int) -> int:
    """Working a pump counts as a shot."""
    return rounds * (2 if mode_of(attack) == "pump" else 1)


def partner_of(attack: Attack) -> Thing | None:
    """The other melee weapon in hand, which can strike in the same attack."""
    item = attack.item
    if item is None or item["kind"] != "weapon" or item["ranged"] or not item["held"]:
        return None
    held = attack.attacker.scope.collections["held"]
    others = (w for w in held if w["kind"] == "weapon" and not w["ranged"] and (w is not item or w["quantity"] > 1))
    return next(others, None)


def items_used(attack: Attack) -> list[Thing | None]:
    partner = partner_of(attack) if attack.options.get("both") and not is_at_range(attack) else None
    return [attack.item] if partner is None else [attack.item, partner]


def volleys_of(attack: Attack) -> list[Volley]:
    if not is_at_range(attack):
        strikes = items_used(attack) * attack.options["attacks"]
        return [volley_of(attack, item, index, 1) for index, item in enumerate(strikes)]
    return [volley_of(attack, attack.item, index, rounds) for index, rounds in enumerate(rounds_asked(attack))]


def volley_of(attack: Attack, item: Thing | None, index: int, rounds: int) -> Volley:
    sheet, options, mode = attack.attacker, attack.options, mode_of(attack)
    weapon = weapon_of(sheet, item, options.get("damage_type", ""), thrown=mode == "throw")
    check = check_of(sheet, value_key(item, "attack"))
    terms: list[Term] = [("attack bonus", check.bonus), ("situation", options["bonus"])]
    edges = [*_own_edges(attack, item, check), ("the situation", EDGES[options["edge"]])]
    label = weapon.name
    if item is not None and is_at_range(attack):
        terms += [*_handling(attack, item, index), *_recoil(attack, item, index, rounds)]
        edges += _range_edges(attack, item)
        weapon = replace(weapon, potency=_potency(attack, item))
        if len(rounds_asked(attack)) > 1:
            label = f"{'Burst' if mode == 'burst' else 'Shot'} {index + 1}"
    else:
        edges.append(("the tight space", space_edge(weapon.properties, options["space"]) or 0))
        if item is not None and item["unwieldy"] and is_adjacent(attack):
            edges.append(("a foe within 5 feet", -1))
        if mode == "charge" and item is not None:
            weapon = _with_damage(weapon, item["charge"])
    if options.get("sneak_attack") and (index, rounds) == (0, 1):
        weapon = _with_damage(weapon, sheet.scope["sneak_attack"])
    bonus: Dice | int = 0
    for _, amount in terms:
        bonus = amount + bonus
    return Volley(
        label=label,
        weapon=weapon,
        mode=mode,
        edges=tuple((reason, edge) for reason, edge in edges if edge),
        terms=tuple((reason, amount) for reason, amount in terms if amount),
        to_hit=Check(bonus, cut=check.cut),
        rounds=rounds,
        jam_checks=_jam_checks(item, rounds) if item and mode == "full-auto" and weapon.jam_value > 1 else (),
    )


def damage_types_of(volleys: list[Volley]) -> set[str]:
    return {type_ for volley in volleys for roll in volley.weapon.rolls for type_ in roll.types}


def rounds_at(attack: Attack, volley: Volley, target: int) -> int:
    """Full auto shares its rounds evenly among its targets. Pellets spread to them all beyond short range."""
    if volley.mode == "full-auto":
        return len(range(target, volley.rounds, len(attack.targets)))
    return volley.rounds if target == 0 or _spreads(attack) else 0


def _own_edges(attack: Attack, item: Thing | None, check: Check) -> Iterator[tuple[str, int]]:
    """The sheet nets its advantage and disadvantage, but either one still cancels any other."""
    v = attack.attacker.scope
    melee = item is None or not item["ranged"]
    by_strength = melee and (v["unarmed.modifier"] if item is None else item["modifier"]) == v["str.mod"]
    favored, reckless = "attack" in v["advantage"], by_strength and v.has("boon.reckless")
    yield "the attacker's state", favored
    yield "the attacker's state, training or grip", -(check.edge < (favored or (reckless and item is not None)))
    yield "Reckless Attack", reckless and not is_at_range(attack)


def _with_damage(weapon: Weapon, more: Dice | int) -> Weapon:
    main, *others = weapon.rolls
    return replace(weapon, rolls=(replace(main, amount=main.amount + whole(more)), *others))


def _has_pellets(item: Thing) -> bool:
    return "shotgun" in item["properties"] and not item["slugs"]


def _spreads(attack: Attack) -> bool:
    return attack.item is not None and _has_pellets(attack.item) and attack.options["range"] not in CLOSE


def _potency(attack: Attack, item: Thing) -> Fraction:
    bands = {"medium": 1, "long": 2, "extreme": 3}.get(attack.options["range"], 0) if _has_pellets(item) else 0
    return Fraction(max(0, 100 - bands * attack.attacker.scope["rule.pellet_loss"]), 100)


def _range_edges(attack: Attack, item: Thing) -> Iterator[tuple[str, int]]:
    band = attack.options["range"]
    if "sniper" in item["properties"]:
        yield f"{band} range", -1 if band in (*CLOSE, "extreme") else 0
    else:
        yield f"{band} range", 1 if band in CLOSE else -1 if band == "long" else 0
    if mode_of(attack) == "full-auto" and len(attack.targets) > 1:
        yield "several targets without Firearms Expertise", attack.attacker.scope.has("talent.firearms-expertise") - 1


def _handling(attack: Attack, item: Thing, index: int) -> Iterator[Term]:
    """Quickdraw, turning to a new target, steadying and aim."""
    v, options, properties = attack.attacker.scope, attack.options, item["properties"]
    if options["reaction"] and not (options["aimed"] and index == 0):
        yield "quickdraw", int(item["qp"])
    elif degrees := min(options["turn"], FULL_TURN_DEGREES):
        yield "switching targets", math.trunc(Fraction(item["qp"] * degrees, FULL_TURN_DEGREES))
    if not options.get("steadied") and ("sniper" in properties or "machine-gun" in properties):
        yield "not steadied", -whole(v["rule.unsteady_penalty"])
    if not options["aimed"] and "sniper" in properties:
        yield "not aimed", -whole(v["rule.unaimed_penalty"])


def _recoil(attack: Attack, item: Thing, index: int, rounds: int) -> Iterator[Term]:
    v, mode, band = attack.attacker.scope, mode_of(attack), attack.options["range"]
    yield "recoil", -index * int(item["recoil"] * (v["rule.slam_recoil"] if mode == "slam" else 1))
    yield "further rounds", -(rounds - 1) * int(item["climb"])
    if mode == "burst" and band in (*CLOSE, "medium"):
        yield "burst", whole(v["rule.burst_bonus"])
    if mode == "full-auto":
        yield "full auto", whole(v["rule.full_auto_bonus"]) * (rounds // SPRAY_ROUNDS * (1 if band in CLOSE else -1))


def _jam_checks(item: Thing, rounds: int) -> tuple[int, ...]:
    """One for each third of the ROF, counting what the gun has already fired this turn."""
    third = max(1, math.ceil(item["rof"] / 3))
    return tuple(fired for fired in range(1, rounds + 1) if (item["fired"] + fired) % third == 0)
