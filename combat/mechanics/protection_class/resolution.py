"""Rolls an attack, and tells each step."""

import math

from combat.dice.edges import kept, tries
from combat.mechanics.base import Attack, Consequence, Result, Roller, total_of
from combat.mechanics.protection_class import steps
from combat.mechanics.protection_class.aftermath import Struck, attacker_consequences, summary
from combat.mechanics.protection_class.arms import Check, Weapon
from combat.mechanics.protection_class.defenses import Parry, defense_of
from combat.mechanics.protection_class.steps import Contact, Protection, Shares, Swing
from combat.mechanics.protection_class.volleys import (
    MELEE_MODES,
    Volley,
    damage_types_of,
    rounds_at,
    volley_of,
    volleys_of,
)
from combat.mechanics.wording import plus
from rules.datatypes import to_text
from rules.numbers import Number

_TIERS = ("I", "II", "III", "IV", "V")
_EDGES = {1: " with advantage", 0: "", -1: " with disadvantage"}


def resolve(attack: Attack, roll: Roller) -> Result:
    return _Resolution(attack, roll).run()


class _Resolution:
    def __init__(self, attack: Attack, roll: Roller) -> None:
        self.attack, self.roll = attack, roll
        self.volleys = volleys_of(attack)
        self.result = Result()
        self.say = self.result.steps.append
        self.jammed = self.disarmed = False
        self.targets = []
        for index, sheet in enumerate(attack.targets):
            defense = defense_of(attack, sheet, damage_types_of(self.volleys))
            self.targets.append(Struck(index, sheet, defense, Protection.of(defense)))

    def run(self) -> Result:
        fired = 0
        for index, planned in enumerate(self.volleys):
            volley = self.sustained(planned)
            fired += volley.rounds
            for target in self.targets:
                if rounds := rounds_at(self.attack, volley, target.index):
                    self.fire(volley, target, rounds, can_parry=index == 0)
            if self.jammed or self.disarmed:
                break
        result = self.result
        result.damage, result.hit = self.targets[0].damage, self.targets[0].hit
        result.summary = summary(self.attack, self.volleys[0].weapon, self.targets, self.jammed)
        result.consequences += [consequence for target in self.targets for consequence in target.consequences()]
        result.consequences += attacker_consequences(self.attack, fired, self.jammed)
        return result

    def die(self, sides: int, edge: int, purpose: str) -> int:
        return kept([self.roll(sides, purpose) for _ in range(tries(edge))], edge)

    def check(self, check: Check, purpose: str) -> int:
        natural, bonus = self.die(20, check.edge, purpose), total_of(check.bonus, self.roll, purpose)
        total = steps.check_total(check, natural, bonus)
        self.say(f"{purpose}: {_sum(check, natural, bonus, total)}.")
        return total

    def jam_roll(self, weapon: Weapon, sides: int, cause: str) -> None:
        die = self.roll(sides, "Jam")
        self.jammed = steps.jams(weapon, die)
        outcome = "the gun jams" if self.jammed else "no jam"
        self.say(f"{cause}: the d{sides} shows {die} against JV {weapon.jam_value}; {outcome}.")

    def sustained(self, volley: Volley) -> Volley:
        """A string of full auto, cut short if it jams."""
        for fired in volley.jam_checks:
            self.jam_roll(volley.weapon, steps.SUSTAINED_JAM_DIE, f"After {fired} rounds")
            if self.jammed:
                return volley_of(self.attack, self.attack.item, 0, fired)
        return volley

    def fire(self, volley: Volley, target: Struck, rounds: int, can_parry: bool) -> None:
        """One volley at one target. Its damage is rounded down once, at the end."""
        terms = [f"{reason} {'' if str(amount)[0] == '-' else '+'}{amount}" for reason, amount in volley.terms]
        reasons = steps.edges_of(volley, target.defense)
        edges = [f"{'advantage' if edge > 0 else 'disadvantage'} from {reason}" for reason, edge in reasons]
        self.say(f"{volley.label} at {target.name}: {', '.join(terms + edges) or 'no bonus'}.")
        damage: Number = 0
        left, earlier = rounds, 0
        while left:
            swing = self.swing(volley, target, risks_jam=not earlier and not target.index)
            contact = self.contact(volley, target, swing, can_parry and not earlier)
            landed = min(left, self.rounds_landed(volley, contact, earlier))
            if contact.lands and volley.rounds > 1:
                self.say(f"Rounds that land: {landed} of {left}.")
            if not landed:
                break
            shares = self.pierce(volley.weapon, target, contact)
            damage += self.damage(volley.weapon, shares, landed, contact.critical and not earlier)
            target.critical |= contact.critical and not earlier
            target.hit, left, earlier = True, left - landed, earlier + 1
            if not steps.rolls_again(volley, contact):
                break
        if earlier:
            target.damage += math.floor(damage)
            self.say(f"{target.name} takes {math.floor(damage)} damage.")

    def swing(self, volley: Volley, target: Struck, risks_jam: bool) -> Swing:
        check, purpose = steps.to_hit_of(volley, target.defense), f"To hit, {volley.label}"
        natural, bonus = self.die(20, check.edge, purpose), total_of(check.bonus, self.roll, purpose)
        swing = steps.swing_of(volley, natural, bonus)
        self.say(f"To hit: {_sum(check, natural, bonus, swing.total)}.")
        if swing.risks_jam and risks_jam and not self.jammed:
            self.jam_roll(volley.weapon, steps.JAM_DIE, f"A natural {natural}")
        return swing

    def contact(self, volley: Volley, target: Struck, swing: Swing, can_parry: bool) -> Contact:
        defense, rolled = target.defense, 0
        if defense.roll and not swing.fumble:
            rolled = self.check(defense.roll, f"{target.name}'s {'Guard' if defense.shield else 'Dodge'}")
        contact = steps.contact_of(defense, swing, rolled)
        what = "Guard" if defense.shield else "Dodge" if defense.roll and rolled > defense.ac else "AC"
        against = f"{what} {steps.barrier_of(defense, rolled)}{' with cover' if defense.cover else ''}"
        if contact.place == "miss":
            self.say("A natural 1 misses." if swing.fumble else f"{swing.total} misses {against}.")
        elif contact.place == "shield":
            self.say(f"{swing.total} does not beat {against}, so it lands on the shield, with THR {contact.thr}.")
        else:
            self.say(f"{swing.total} hits {against}, with THR {contact.thr}.")
        if contact.lands and can_parry and defense.parry:
            total = self.check(defense.parry.check, f"{target.name}'s Parry with {defense.parry.weapon.name}")
            contact = steps.PARRIED if steps.parries(swing, total) else contact
            self.say("The parry fails." if contact.lands else "The attack is parried.")
            if not contact.lands and volley.mode in MELEE_MODES:
                self.clash(volley.weapon, defense.parry, target)
        return contact

    def clash(self, weapon: Weapon, parry: Parry, target: Struck) -> None:
        """After a parry, either weapon may break."""
        for own, other, defending in ((parry.weapon, weapon, True), (weapon, parry.weapon, False)):
            if own.bv > 1:
                sides, edge = steps.breakage_die(other, defending)
                die = self.die(sides, edge, f"Breakage, {own.name}")
                outcome = "breaks" if steps.breaks(own, die) else "holds"
                self.say(f"{own.name} {outcome}: the d{sides}{_EDGES[edge]} shows {die} against BV {own.bv}.")
                if steps.breaks(own, die):
                    self.disarmed |= not defending
                    broken = Consequence(
                        target.index if defending else "attacker", "field", "broken", {"to": True}, own.id
                    )
                    self.result.consequences.append(broken)
        if "disarming-parry" in parry.weapon.properties:
            self.say(f"{target.name} may now try to disarm, with a Strength check.")

    def rounds_landed(self, volley: Volley, contact: Contact, earlier: int) -> int:
        sides = steps.rounds_die(volley)
        die = self.roll(sides, f"Rounds that land, {volley.label}") if contact.lands and sides > 1 else 1
        return steps.rounds_landed(volley, contact, earlier, die)

    def pierce(self, weapon: Weapon, target: Struck, contact: Contact) -> Shares:
        defense, place = target.defense, contact.place
        layer, pc = defense.layer(place), target.protection.at(place)
        through = steps.pierced(weapon, layer, contact.thr, pc)
        for type_, is_through in steps.by_type(weapon, through):
            tier = steps.tier_of(weapon, layer, type_)
            thr = f"THR {contact.thr}{', doubled,' if tier == steps.TOP_TIER else ''}"
            share = to_text(100 * steps.type_share(weapon, defense, place, type_, is_through))
            self.say(
                f"{type_.capitalize()}, Vulnerability {_TIERS[tier - 1]}: {thr} "
                f"{'gets through' if is_through else 'is below'} PC {pc}; {share}% of the damage is left."
            )
        losses = steps.wear_of(weapon, layer, through) if pc else (0,)
        wear = losses[self.roll(len(losses), f"Wear on the {place}") - 1] if len(losses) > 1 else losses[0]
        if wear:
            target.protection = target.protection.less(place, wear)
            self.say(f"The PC of the {place} falls from {pc} to {target.protection.at(place)}.")
        return steps.shares_of(weapon, defense, place, through)

    def damage(self, weapon: Weapon, shares: Shares, rounds: int, critical: bool) -> Number:
        if critical:
            dismembers = " It may dismember; the GM decides." if "dismembering" in weapon.properties else ""
            self.say(f"A critical hit: the damage dice{' of one round' if rounds > 1 else ''} are doubled.{dismembers}")
        taken: Number = 0
        for damage_roll, share in zip(weapon.rolls, shares, strict=True):
            if not share:
                continue
            amounts = [damage_roll.of_round(critical and not index) for index in range(rounds)]
            rolled = sum(
                damage_roll.dealt(*(total_of(amount, self.roll, "Damage") for _ in range(tries(damage_roll.edge))))
                for amount in amounts
            )
            taken += rolled * share
            dice = f"{damage_roll.amount}{f' for each of {rounds} rounds' if rounds > 1 else ''}"
            pellets = f" Only {to_text(100 * weapon.potency)}% of the pellets hit." if weapon.potency != 1 else ""
            self.say(f"Damage, {dice}{_EDGES[damage_roll.edge]}: {rolled} {'/'.join(damage_roll.types)}.{pellets}")
        return taken


def _sum(check: Check, natural: int, bonus: int, total: int) -> str:
    cut = f", less {to_text(check.cut)}% for heavy armor" if check.cut else ""
    return f"{natural} on the d20{_EDGES[check.edge]} {plus(bonus)}{cut} = {total}"
