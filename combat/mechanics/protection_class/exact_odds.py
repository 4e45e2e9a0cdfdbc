"""Exact odds. Each volley first counts the rounds that land, and adds their damage last."""

from collections import defaultdict
from functools import cache, partial
from typing import NamedTuple

import numpy

from combat.mechanics import d20_rules
from combat.mechanics.base import Attack, Odds
from combat.mechanics.chances import branched, chance_that, chances_of_dice, chances_of_die, mapped, odds_of
from combat.mechanics.protection_class import steps
from combat.mechanics.protection_class.arms import Check
from combat.mechanics.protection_class.defenses import Defense, defense_of
from combat.mechanics.protection_class.steps import Contact, Pierced, Place, Protection, Swing
from combat.mechanics.protection_class.tallies import Damage, Tallies, Tally, check_countable, total
from combat.mechanics.protection_class.volleys import (
    MELEE_MODES,
    Volley,
    damage_types_of,
    rounds_at,
    volley_of,
    volleys_of,
)

# A string of full auto that is rarer than this is dropped. There are at most some thousands of them.
_RARE = 1e-11


class _State(NamedTuple):
    protection: Protection
    hit: bool
    stopped: bool


class _Landing(NamedTuple):
    """What one to-hit roll does."""

    rounds: int
    protection: Protection
    share: int
    """Its number in `Tallies`."""
    critical: bool
    again: bool


_Contacts = frozenset[tuple[tuple[Contact, bool], float]]
"""The chance of each contact, with whether a jam or a broken weapon stops the attack."""


def exact_odds(attack: Attack) -> Odds:
    volleys = volleys_of(attack)
    defense = defense_of(attack, attack.target, damage_types_of(volleys))
    check_countable(volleys, defense)
    counters = {weapon: _Counter(volley, defense) for weapon, volley in {v.weapon: v for v in volleys}.items()}
    going = {_State(Protection.of(defense), False, False): numpy.ones(1)}
    ended: list[tuple[bool, Damage]] = []
    for number, planned in enumerate(volleys):
        counter, reached = counters[planned.weapon], defaultdict(list)
        for volley, weight in _strings(attack, planned):
            swings, rounds = _swings(volley, defense), rounds_at(attack, volley, 0)
            first = counter.contacts(swings, can_parry=number == 0)
            later = counter.contacts(swings, can_parry=False) if volley.mode == "full-auto" else frozenset()
            for before, so_far in going.items():
                outcomes = counter.outcomes(first, later, rounds, before.protection, number == len(volleys) - 1)
                for after, damage in outcomes.items():
                    state = _State(after.protection, before.hit or after.hit, after.stopped)
                    reached[state].append(numpy.convolve(so_far, damage) * weight)
        going = {state: total(parts) for state, parts in reached.items() if not state.stopped}
        ended += [(state.hit, total(parts)) for state, parts in reached.items() if state.stopped]
    ended += [(state.hit, damage) for state, damage in going.items()]
    chances = dict(enumerate(total([damage for _, damage in ended]).tolist()))
    any_hit = sum(float(damage.sum()) for hit, damage in ended if hit)
    enough = d20_rules.damage_to_drop(attack.target)
    return odds_of(chances, any_hit, lambda amount: amount >= enough)


def _jam_chance(volley: Volley, sides: int) -> float:
    return chance_that(chances_of_die(sides), partial(steps.jams, volley.weapon))


def _breakage_chance(volley: Volley, defense: Defense) -> float:
    """That the attacker's weapon breaks, once it is parried."""
    if defense.parry is None or volley.mode not in MELEE_MODES:
        return 0
    sides, edge = steps.breakage_die(defense.parry.weapon, defending=False)
    return chance_that(chances_of_die(sides, edge), partial(steps.breaks, volley.weapon))


def _strings(attack: Attack, volley: Volley) -> list[tuple[Volley, float]]:
    """A volley, and the shorter ones that a jam leaves of it, each with its chance."""
    strings, running, jam = [], 1.0, _jam_chance(volley, steps.SUSTAINED_JAM_DIE)
    for fired in volley.jam_checks:
        if fired < volley.rounds:
            strings.append((volley_of(attack, attack.item, 0, fired), running * jam))
            running *= 1 - jam
    return [*strings, (volley, running)]


def _totals(check: Check | None) -> dict[int, float]:
    if check is None:
        return {0: 1.0}
    bonuses = chances_of_dice(check.bonus)
    return branched(chances_of_die(20, check.edge), lambda n: mapped(bonuses, lambda b: steps.check_total(check, n, b)))


def _swings(volley: Volley, defense: Defense) -> dict[Swing, float]:
    naturals, bonuses = chances_of_die(20, steps.to_hit_of(volley, defense).edge), chances_of_dice(volley.to_hit.bonus)
    return branched(naturals, lambda natural: mapped(bonuses, lambda bonus: steps.swing_of(volley, natural, bonus)))


class _Counter:
    """Works out the volleys of one weapon against one defense, and remembers what repeats."""

    def __init__(self, volley: Volley, defense: Defense) -> None:
        self.volley, self.weapon, self.defense = volley, volley.weapon, defense
        self.tallies = Tallies(volley.weapon)
        self.pierced, self.impacts = cache(self._pierced), cache(self._impacts)
        self.met, self.outcomes = cache(self._met), cache(self._outcomes)
        self.rolls = _totals(defense.roll)
        self.parries = _totals(defense.parry.check) if defense.parry else {}
        # A jam in full auto stops no round that is already fired.
        self.jam = 0 if volley.mode == "full-auto" else _jam_chance(volley, steps.JAM_DIE)
        self.breakage = _breakage_chance(volley, defense)

    def contacts(self, swings: dict[Swing, float], can_parry: bool) -> _Contacts:
        chances = branched(swings, lambda swing: self.met(swing, can_parry and bool(self.parries)))
        return frozenset((outcome, round(chance, 14)) for outcome, chance in chances.items())

    def _met(self, swing: Swing, can_parry: bool) -> dict[tuple[Contact, bool], float]:
        contacts = mapped(self.rolls, lambda rolled: steps.contact_of(self.defense, swing, rolled))
        parry = chance_that(self.parries, lambda total: steps.parries(swing, total)) if can_parry else 0
        jam = self.jam if swing.risks_jam else 0
        met: dict[tuple[Contact, bool], float] = defaultdict(float)
        for contact, chance in contacts.items():
            parried = parry * contact.lands
            for outcome, part, breakage in ((contact, 1 - parried, 0), (steps.PARRIED, parried, self.breakage)):
                met[outcome, True] += chance * part * (jam or breakage)
                met[outcome, False] += chance * part * (1 - (jam or breakage))
        return {outcome: chance for outcome, chance in met.items() if chance > 0}

    def _pierced(self, place: Place, thr: int, pc: int) -> Pierced:
        return steps.pierced(self.weapon, self.defense.layer(place), thr, pc)

    def _impacts(self, place: Place, through: Pierced, protection: Protection) -> tuple[int, list[Protection]]:
        """The share of the damage that is taken, and the equally likely PC that may be left."""
        share = self.tallies.number(steps.shares_of(self.weapon, self.defense, place, through))
        losses = steps.wear_of(self.weapon, self.defense.layer(place), through)
        return share, [protection.less(place, wear) for wear in losses]

    def landings(self, contacts: _Contacts, protection: Protection, earlier: int) -> dict[tuple[_Landing, bool], float]:
        found: dict[tuple[_Landing, bool], float] = defaultdict(float)
        volley, nothing = self.volley, _Landing(0, protection, 0, False, False)
        faces = range(1, steps.rounds_die(volley) + 1)
        for (contact, stopped), chance in contacts:
            if not contact.lands:
                found[nothing, stopped] += chance
                continue
            place, again = contact.place, steps.rolls_again(volley, contact)
            share, left = self.impacts(place, self.pierced(place, contact.thr, protection.at(place)), protection)
            for die in faces:
                rounds = steps.rounds_landed(volley, contact, earlier, die)
                for after in left:
                    landing = _Landing(rounds, after, share, contact.critical and not earlier, again)
                    found[landing if rounds else nothing, stopped] += chance / (len(faces) * len(left))
        return found

    def _outcomes(
        self, first: _Contacts, later: _Contacts, rounds: int, start: Protection, is_last: bool
    ) -> dict[_State, Damage]:
        """The damage of one volley, by the state that it leaves. After the last, only a hit matters."""
        ended: dict[_State, dict[Tally, float]] = defaultdict(lambda: defaultdict(float))
        going: dict[Protection, dict[tuple[int, Tally], float]] = {start: {(rounds, 0): 1.0}}
        earlier = 0
        while going:
            reached: dict[Protection, dict[tuple[int, Tally], float]] = defaultdict(lambda: defaultdict(float))
            for protection, strings in going.items():
                landings = self.landings(later if earlier else first, protection, earlier)
                for (landing, stopped), weight in landings.items():
                    hit, landed = bool(earlier or landing.rounds), landing.rounds
                    state = _State(start, hit, False) if is_last else _State(landing.protection, hit, stopped)
                    stops, goes_on = ended[state], reached[landing.protection]
                    one, critical = self.tallies.increments(landing.share, landing.critical)
                    for (left, tally), chance in strings.items():
                        if landed < left and landing.again:
                            goes_on[left - landed, tally + landed * one + critical] += chance * weight
                        else:
                            stops[tally + min(landed, left) * one + critical] += chance * weight
            kept = {p: {s: chance for s, chance in found.items() if chance > _RARE} for p, found in reached.items()}
            going, earlier = {protection: strings for protection, strings in kept.items() if strings}, earlier + 1
        return {state: self.tallies.damage(tallies) for state, tallies in ended.items() if tallies}
