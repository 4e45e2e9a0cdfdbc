"""The rules of one attack action, apart from its dice. Resolving and the odds both come through here."""

from dataclasses import dataclass
from enum import Enum

from combat.mechanics.base import Attack
from combat.mechanics.reading import number, whole
from combat.mechanics.shots_against_defense import techniques
from combat.mechanics.shots_against_defense.arms import ADJACENT, Amount, arm_of, of_type, rider_of
from rules.engine.sheet import Sheet
from rules.errors import Refused

DEAD_AT = -10
MOST_SHOTS = 100


class Outcome(Enum):
    MISS = "a miss"
    HIT = "a hit"
    CRITICAL = "a critical hit"


@dataclass(frozen=True)
class Change:
    """Something that moves the attack roll or the damage."""

    label: str
    to_hit: int = 0
    damage: Amount = 0


class Volley:
    """One attack action, whoever it is aimed at."""

    def __init__(self, attack: Attack) -> None:
        self.attack, self.attacker, options = attack, attack.attacker, attack.options
        self.mode: str = options.get("mode", "")
        self.arm = arm = arm_of(self.attacker, attack.item, self.mode, options.get("arrow", ""))
        self.distance: int = ADJACENT if arm.melee else options["distance"]
        if not arm.melee and self.distance > arm.range:
            raise Refused(f"{arm.name} reaches only {arm.range} ft.", "distance")
        self.techniques = techniques.in_use(attack, arm, self.distance)
        self.death_blow: bool = options.get("death_blow", False)
        self.disarms = self.uses("disarms")
        if arm.area and (self.death_blow or any(not each["prepared"] for each in self.techniques)):
            raise Refused(f"{arm.name} covers an area, so it cannot make an aimed attack.", "arrow")
        self.changes = self._changes()
        self.dice: Amount = 0 if self.disarms else sum((change.damage for change in self.changes), arm.damage)
        self.blast_dice: Amount = 0 if self.disarms else arm.blast_on_target
        self.riders = [] if self.disarms else list(filter(None, [arm.rider, *map(rider_of, self.techniques)]))
        single = self.death_blow or arm.area or self.uses("one_shot")
        wanted: int = 1 if single else min(arm.shots, options.get("shots", 1))
        if wanted > MOST_SHOTS:
            raise Refused(f"An attack can have at most {MOST_SHOTS} shots.", "shots")
        self.shots = min(wanted, self.ammunition or wanted)
        if len(attack.targets) > self.shots and not (arm.area or arm.cone or arm.blast):
            raise Refused(f"{arm.name} has too few shots for {len(attack.targets)} targets.", "target")
        self.aims = [Aim(self, index) for index in range(len(attack.targets))]
        if self.death_blow and not self.aims[0].defenseless:
            raise Refused("A Death Blow needs a Defenseless target.", "death_blow")

    @property
    def ammunition(self) -> int | None:
        """How many shots are left, or None if it needs none."""
        item = self.attack.item
        if self.arm.supply is not None:
            return sum(stack["quantity"] for stack in self.arm.supply)
        return max(0, int(item["loaded"])) if item is not None and item["magazine"] else None

    def uses(self, field: str) -> bool:
        return any(technique[field] for technique in self.techniques)

    def rule(self, name: str) -> int:
        return int(self.attacker.scope[f"rule.{name}"])

    def shots_at(self, index: int) -> int:
        """A cone covers every target and a blast is aimed at the first. Other shots are dealt out in turn."""
        if self.arm.cone:
            return self.shots
        if self.arm.blast:
            return 0 if index else self.shots
        return len(range(index, self.shots, len(self.attack.targets)))

    def _changes(self) -> list[Change]:
        options, category = self.attack.options, self.arm.category
        changes = [Change(each["name"], each["to_hit"], whole(each["extra_damage"])) for each in self.techniques]
        close, to_hit, damage = (of_type(self.attacker, category, c) for c in ("close", "close_hit", "close_damage"))
        if self.distance <= close:
            changes.append(Change(f"{category} within {close} ft", int(to_hit), int(damage)))
        if options.get("blind_fire"):
            changes.append(Change("Blind fire", number(self.attacker, "blind_fire")))
        changes.append(Change("Situational bonus", options["bonus"]))
        return [change for change in changes if change.to_hit or change.damage]


class Aim:
    """An attack action against one of its targets."""

    def __init__(self, volley: Volley, index: int) -> None:
        self.volley, self.index = volley, index
        self.target: Sheet = volley.attack.targets[index]
        self.name: str = self.target.character["name"]
        self.shots = volley.shots_at(index)
        self.defenseless = self.target.scope.has("status.defenseless")
        reach = "melee" if volley.arm.melee else "ranged"
        self.defenseless_bonus = volley.rule(f"defenseless_{reach}") if self.defenseless else 0
        self.bonus = volley.arm.bonus + sum(change.to_hit for change in volley.changes) + self.defenseless_bonus
        self.ignored_armor = number(self.target, "armor.td") if volley.uses("ignores_armor") else 0
        self.defense = number(self.target, "td") - self.ignored_armor
        options = volley.attack.options
        cover = options.get("cover", "none")
        chances = (0 if cover == "none" else volley.rule(f"{cover}_cover")) + options.get("miss_chance", 0)
        self.miss_chance: int = max(0, min(100, chances + number(volley.attacker, "miss_chance")))
        self.death_blow = volley.death_blow and index == 0
        self.far_death_blow = self.death_blow and volley.distance > volley.rule("death_blow_range")

    def goes_wide(self, percentile: int) -> bool:
        return percentile <= self.miss_chance

    def outcome(self, natural: int) -> Outcome:
        if natural + self.bonus < self.defense:
            return Outcome.MISS
        arm = self.volley.arm
        critical = not self.far_death_blow and (self.death_blow or natural >= arm.critical_from)
        return Outcome.CRITICAL if critical and arm.multiplier > 1 else Outcome.HIT

    def multiplier(self, outcome: Outcome) -> int:
        if self.far_death_blow:
            return 2
        return self.volley.arm.multiplier if outcome is Outcome.CRITICAL else 1

    def damage(self, outcome: Outcome, rolled: int) -> int:
        """Of one hit, before any blast."""
        damage = max(0, rolled) * self.multiplier(outcome)
        return damage // 2 if self.volley.uses("half_damage") else damage

    def save(self, name: str) -> int:
        return number(self.target, f"save.{name}")

    def dodges(self, natural: int, attack_total: int) -> bool:
        return natural + self.save("dodge") >= attack_total

    @staticmethod
    def blast_damage(rolled: int, dodged: bool) -> int:
        return max(0, rolled) // (2 if dodged else 1)

    @property
    def death_save(self) -> int:
        return self.save("pr") + number(self.target, "level")

    def survives(self, natural: int, damage: int) -> bool:
        return natural + self.death_save >= damage

    def left_after(self, damage: int) -> int:
        return number(self.target, "hp.current") - max(0, damage - number(self.target, "hp.temp"))

    def drops(self, damage: int) -> bool:
        """Whether it goes down; or, if it is down already, dies."""
        return damage > 0 and self.left_after(damage) <= (0 if self.left_after(0) > 0 else DEAD_AT)
