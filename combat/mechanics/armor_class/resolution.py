"""Rolls an attack action, and tells it step by step."""

from combat.dice.edges import tries
from combat.mechanics.armor_class.arms import Arm
from combat.mechanics.armor_class.planning import plan
from combat.mechanics.armor_class.readiness import costs
from combat.mechanics.armor_class.steps import SIDES, Harm, Outcome, Plan
from combat.mechanics.base import Attack, Consequence, Result, Roller, total_of
from combat.mechanics.wording import counted


def resolve(attack: Attack, roll: Roller) -> Result:
    planned = plan(attack)
    result, outcomes = Result(list(planned.notes)), []
    for index in range(planned.attacks):
        label = f"Attack {index + 1}" if planned.attacks > 1 else "Attack"
        outcome = _to_hit(planned, roll, label, result.steps)
        harms = planned.harms_by_type(outcome, first=not result.hit)
        damage = sum(_damage(planned, type_, each, roll, result.steps) for type_, each in harms.items())
        if damage:
            # No type is passed on, since resistances have been counted here.
            data = {"amount": damage, "critical": outcome == "critical hit"}
            result.consequences.append(Consequence(0, "action", "damage", data))
        result.damage += damage
        result.hit |= outcome != "miss"
        outcomes.append(outcome)
    result.summary = _summary(outcomes, result.damage)
    if result.hit and Arm(attack.attacker, attack.weapon).says("restrains"):
        result.steps.append("The target is restrained.")
        result.consequences.append(Consequence(0, "effect", data={"entry": "restrained"}))
    if soaked := min(result.damage, attack.target.scope["hp.temp"]):
        result.steps.append(f"Temporary hit points take {soaked} of it.")
    if planned.drops(result.damage):
        result.steps.append("The target is at 0 hit points.")
    result.consequences += costs(attack, result.hit)
    return result


def _to_hit(planned: Plan, roll: Roller, label: str, steps: list[str]) -> Outcome:
    d20 = planned.d20
    faces = tuple(roll(SIDES, f"{label}: to hit") for _ in range(tries(d20.edge)))
    if d20.rerolls(faces):
        faces = d20.rerolled(faces, roll(SIDES, f"{label}: reroll of a 1"))
        steps.append(f"Luck turns a 1 into {faces[-1]}.")
    natural = d20.natural(faces)
    outcome = planned.outcome(natural)
    both = f" (of {faces[0]} and {faces[1]})" if d20.edge else ""
    total = f"{natural}{both} {planned.bonus:+} = {natural + planned.bonus}"
    why = " A 1 always misses." if natural == 1 else ""
    steps.append(f"{label}: {total} against AC {planned.armor_class}, a {outcome}.{why}")
    return outcome


def _damage(planned: Plan, type_: str, harms: list[Harm], roll: Roller, steps: list[str]) -> int:
    rolled = sum(_roll_harm(harm, roll, steps) for harm in harms)
    taken = planned.taken(type_, rolled)
    defenses = {"immune to": planned.immune, "resistant to": planned.resists, "vulnerable to": planned.vulnerable}
    if reasons := [name for name, types in defenses.items() if type_ in types]:
        steps.append(f"The target is {' and '.join(reasons)} {type_}, so {rolled} becomes {taken}.")
    return taken


def _roll_harm(harm: Harm, roll: Roller, steps: list[str]) -> int:
    shown = []

    def die(sides: int, purpose: str) -> int:
        face = first = roll(sides, purpose)
        if harm.rerolls(first):
            face = roll(sides, f"{purpose}, reroll of a {first}")
        shown.append(f"{first} rerolled to {face}" if harm.rerolls(first) else str(face))
        return face

    total = total_of(harm.amount, die, f"Damage: {harm.name}")
    dice = f" {harm.amount} ({', '.join(shown)})" if shown else ""
    steps.append(f"{harm.name}{dice}: {total} {harm.type}.")
    return total


def _summary(outcomes: list[Outcome], damage: int) -> str:
    hits, criticals = len(outcomes) - outcomes.count("miss"), outcomes.count("critical hit")
    if len(outcomes) == 1:
        return f"A {outcomes[0]} for {damage} damage." if hits else "A miss."
    if not hits:
        return f"All {len(outcomes)} attacks miss."
    critical = f" ({criticals} critical)" if criticals else ""
    return f"{counted(hits, 'hit', 'hits')}{critical} in {len(outcomes)} attacks, for {damage} damage."
