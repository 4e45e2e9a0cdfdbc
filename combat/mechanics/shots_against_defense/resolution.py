"""Rolls an attack, and tells each step in words."""

from typing import Any

from combat.mechanics.base import Attack, Consequence, Result, Roller, total_of
from combat.mechanics.reading import whole
from combat.mechanics.shots_against_defense.arms import Amount, Rider
from combat.mechanics.shots_against_defense.costs import costs
from combat.mechanics.shots_against_defense.steps import DEAD_AT, Aim, Outcome, Volley
from combat.mechanics.wording import counted, plus

_SQUARE_FEET = 5


def resolve(attack: Attack, roll: Roller) -> Result:
    return _Resolution(Volley(attack), roll).result()


class _Resolution:
    def __init__(self, volley: Volley, roll: Roller) -> None:
        self.volley, self.arm, self.roll = volley, volley.arm, roll
        self.steps: list[str] = []
        self.damage = [0 for _ in volley.aims]
        self.hits = [0 for _ in volley.aims]
        self.suffers: list[list[str]] = [[] for _ in volley.aims]
        """For each target, what it is left with, in words."""
        self.effects: list[Consequence] = []

    def result(self) -> Result:
        volley = self.volley
        self.steps.append(f"{self.arm.name}: {self.arm.bonus:+} to hit.")
        for change in volley.changes:
            parts = [
                f"{change.to_hit:+} to hit" * bool(change.to_hit),
                f"+{change.damage} damage" * bool(change.damage),
            ]
            self.steps.append(f"{change.label}: {', '.join(filter(None, parts))}.")
        if self.arm.area:
            self.burst()
        else:
            for aim in volley.aims:
                self.shoot(aim)
        wounds = [self.wound(aim) for aim in volley.aims if self.damage[aim.index]]
        paid = list(costs(volley))
        self.steps += [step for _, step in paid if step]
        summary = " ".join(self.summary(aim) for aim in volley.aims)
        changes = [*wounds, *self.effects, *(cost for cost, _ in paid)]
        return Result(self.steps, summary, self.damage[0], self.hits[0] > 0, changes)

    def shoot(self, aim: Aim) -> None:
        """Every roll to hit, and then the damage of each that did."""
        if not aim.shots:
            return
        if aim.defenseless:
            self.steps.append(f"{aim.name} is Defenseless: {aim.defenseless_bonus:+} to hit.")
        if aim.ignored_armor:
            self.steps.append(f"{aim.name}'s armor, {aim.ignored_armor:+}, is ignored.")
        word = "Strike" if self.arm.melee else "Shot"
        at = f" at {aim.name}" if len(self.volley.aims) > 1 else ""
        labels = [f"{word} {n + 1}{at}" if aim.shots > 1 else word + at for n in range(aim.shots)]
        for label, outcome, total in [(label, *self.to_hit(aim, label)) for label in labels]:
            if outcome is not Outcome.MISS:
                self.hit(aim, label, outcome, total)
        if aim.death_blow and self.damage[0]:
            self.death_blow(aim)

    def to_hit(self, aim: Aim, label: str) -> tuple[Outcome, int]:
        if aim.miss_chance:
            percentile = self.roll(100, f"{label}: miss chance")
            wide = aim.goes_wide(percentile)
            verdict = "it goes wide" if wide else "it is on course"
            self.steps.append(f"{label}: {percentile} against a {aim.miss_chance}% miss chance, so {verdict}.")
            if wide:
                return Outcome.MISS, 0
        natural = self.roll(20, f"{label}: to hit")
        outcome = aim.outcome(natural)
        self.steps.append(f"{label}: {_sum(natural, aim.bonus)} against TD {aim.defense}, {outcome.value}.")
        return outcome, natural + aim.bonus

    def hit(self, aim: Aim, label: str, outcome: Outcome, attack_total: int) -> None:
        volley = self.volley
        self.hits[aim.index] += 1
        if volley.disarms:
            self.disarm(aim)
            return
        rolled = total_of(volley.dice, self.roll, f"{label}: damage")
        damage, times = aim.damage(outcome, rolled), aim.multiplier(outcome)
        how = (f", × {times}" if times > 1 else "") + (", halved" if volley.uses("half_damage") else "")
        self.steps.append(f"{label}: {volley.dice} rolls {rolled}{how}, for {damage} damage.")
        self.damage[aim.index] += damage
        if self.arm.blast and aim.index == 0 and (volley.blast_dice or volley.aims[1:]):
            blast = self.roll_blast(self.arm.blast)
            if volley.blast_dice:
                self.damage[0] += aim.blast_damage(blast, dodged=False)
            for other in volley.aims[1:]:
                self.catch(other, blast, attack_total)
        self.inflict(aim, damage)

    def burst(self) -> None:
        """A blast that is not aimed at a defense. One that does no damage needs no attack roll."""
        dice = self.volley.dice
        natural = self.roll(20, "Attack") if dice else 0
        if dice:
            self.steps.append(f"The attack is {_sum(natural, self.volley.aims[0].bonus)}.")
        blast = self.roll_blast(dice) if dice else 0
        for aim in self.volley.aims:
            if dice:
                self.catch(aim, blast, natural + aim.bonus)
            self.hits[aim.index] = 1
            self.inflict(aim, self.damage[aim.index])

    def roll_blast(self, dice: Amount) -> int:
        rolled = total_of(dice, self.roll, "Blast damage")
        self.steps.append(f"The blast, {dice}, rolls {rolled}.")
        return rolled

    def catch(self, aim: Aim, blast: int, attack_total: int) -> None:
        natural = self.roll(20, f"{aim.name}: Dodge")
        dodged = aim.dodges(natural, attack_total)
        damage = aim.blast_damage(blast, dodged)
        self.damage[aim.index] += damage
        save = f"{aim.name}'s Dodge is {_sum(natural, aim.save('dodge'))} against {attack_total}"
        self.steps.append(f"{save}: {'half' if dodged else 'full'} damage, {damage}.")

    def inflict(self, aim: Aim, damage: int) -> None:
        ruleset = aim.target.ruleset
        for rider in self.volley.riders:
            part = ruleset.part(ruleset.refs["effect"][rider.effect])
            if part.name in self.suffers[aim.index] or not self.takes_hold(aim, rider, part.name, damage):
                continue
            effect: dict[str, Any] = {"entry": rider.effect}
            if rider.per_round:
                effect["set"] = {"per_round": str(rider.per_round)}
            rounds = total_of(rider.rounds, self.roll, f"{part.name}: rounds")
            if rider.rounds and rounds <= 0:
                continue  # With no time given, it would last for good.
            if rounds:
                effect["seconds"] = rounds * ruleset.about.round_seconds
            lasting = f" for {counted(rounds, 'round', 'rounds')}" if rounds else ""
            self.steps.append(f"{aim.name}: {part.name}{lasting}.")
            self.leave(aim, part.name, effect)

    def takes_hold(self, aim: Aim, rider: Rider, name: str, damage: int) -> bool:
        if rider.chance < 100:
            sides = 100 if rider.chance % 10 else 10
            face = self.roll(sides, f"Chance of {name}")
            holds = face * 100 // sides > 100 - rider.chance
            verdict = "enough" if holds else "too low"
            self.steps.append(f"A {rider.chance}% chance of {name}: a d{sides} shows {face}, {verdict}.")
            if not holds:
                return False
        if rider.save == "none":
            return True
        save = aim.target.ruleset.values[f"save.{rider.save}"].name
        natural, bonus, dc = self.roll(20, f"{aim.name}: {save}"), aim.save(rider.save), rider.dc or damage
        failed = natural + bonus < dc
        verdict = "fails" if failed else "resists"
        self.steps.append(f"{aim.name}'s {save} is {_sum(natural, bonus)} against {dc}, and {verdict}.")
        return failed

    def disarm(self, aim: Aim) -> None:
        squares = next(whole(each["knock_squares"]) for each in self.volley.techniques if each["disarms"])
        feet = total_of(squares, self.roll, "Squares that the weapon flies") * _SQUARE_FEET
        self.steps.append(f"{aim.name}'s weapon {f'flies up to {feet} ft' if feet else 'falls'}.")
        self.leave(aim, "Disarmed", {"entry": "disarmed"})
        held = [item for item in aim.target.scope.collections.get("weapon", ()) if item["held"]]
        self.effects += [Consequence(aim.index, "drop", item=item["id"]) for item in held[:1]]

    def death_blow(self, aim: Aim) -> None:
        damage = self.damage[0]
        if aim.left_after(damage) <= DEAD_AT:
            return
        natural = self.roll(20, f"{aim.name}: Physical Resistance against the Death Blow")
        survives = aim.survives(natural, damage)
        save = f"{aim.name}'s Physical Resistance and level give {_sum(natural, aim.death_save)} against {damage}"
        self.steps.append(f"Death Blow: {save}. {aim.name} {'survives' if survives else 'dies'}.")
        if not survives:
            self.leave(aim, "Dead", {"entry": "dead"})

    def leave(self, aim: Aim, name: str, effect: dict[str, Any]) -> None:
        self.suffers[aim.index].append(name)
        self.effects.append(Consequence(aim.index, "effect", data=effect))

    def wound(self, aim: Aim) -> Consequence:
        damage = self.damage[aim.index]
        left = aim.left_after(damage)
        state = ": dead" if left <= DEAD_AT else ": dying" if left < 0 else ": unconscious" if left == 0 else ""
        self.steps.append(f"{aim.name} takes {damage}, from {aim.left_after(0)} hit points to {left}{state}.")
        return Consequence(aim.index, "action", "damage", {"amount": damage, "type": self.arm.damage_type})

    def summary(self, aim: Aim) -> str:
        hits, damage = self.hits[aim.index], self.damage[aim.index]
        if self.arm.area or not aim.shots:
            outcome = "Caught in the blast" if hits or damage else "Untouched"
        elif aim.shots > 1:
            outcome = f"{hits} of {aim.shots} hit"
        else:
            outcome = "A hit" if hits else "A miss"
        who = f"{aim.name}: " if len(self.volley.aims) > 1 else ""
        sentences = [who + outcome + (f" for {damage} damage" if damage else ""), *self.suffers[aim.index]]
        return ". ".join(sentences) + "."


def _sum(natural: int, bonus: int) -> str:
    return f"{natural} {plus(bonus)} = {natural + bonus}"
