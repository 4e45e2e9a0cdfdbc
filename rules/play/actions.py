"""Runs a ruleset's declared actions."""

import math
from collections.abc import Mapping
from typing import Any

from rules.check_parts import need
from rules.datatypes import Json, check_stored, from_json, to_json, to_text
from rules.dice import Dice
from rules.engine.scope import Thing, failure
from rules.engine.sheet import Sheet
from rules.engine.warnings import fill
from rules.errors import Refused
from rules.formula.compiler import Source, compile_formula, tree_of
from rules.play import effects, inventory, purse
from rules.play.draft import Draft
from rules.schema import actions
from rules.schema.actions import Action, Duration, Parameter

_MOST_RUNS = 20


def is_offered(sheet: Sheet, action: Action, item: Thing | None = None) -> bool:
    fits = item.part.kind_key in action.kinds if item is not None else not action.kinds
    return fits and bool(sheet.read(action.when, item))


def choices(sheet: Sheet, param: Parameter, item: Thing | None = None) -> dict[str, Thing]:
    """What an `item` parameter can be, by id, or an `entry` parameter, by key."""
    v, ruleset = sheet.scope, sheet.ruleset
    if param.type == "item":
        found = {key: thing for key, thing in v.things.items() if thing is not item and thing["carried"]}
        found = {key: thing for key, thing in found.items() if not param.kinds or thing["kind"] in param.kinds}
    else:
        rows = (row for kind in param.kinds for row in ruleset.by_kind.get(kind, {}).values())
        found = {row.key: v.thing(ruleset.part(row.ref)) for row in rows if not row.definition.hidden}
    return {key: thing for key, thing in found.items() if compile_formula(param.allows)(v, thing, item)}


def perform(draft: Draft, key: str, given: Mapping[str, Any] | None = None, item_id: str = "") -> None:
    try:
        _Run(draft, key, item_id, runs=[]).perform(given or {})
    except ArithmeticError as error:
        raise failure(draft.ruleset.actions[key].name, error) from error


class _Run:
    """One run of an action. Its formulas all read the sheet as it was when the run began."""

    def __init__(self, draft: Draft, key: str, item_id: str, runs: list[str]) -> None:
        need("action", key, draft.ruleset.actions, "action")
        runs.append(key)
        if len(runs) > _MOST_RUNS:
            raise Refused(f"An action can run at most {_MOST_RUNS} others.", "action")
        self.draft, self.action, self.runs = draft, draft.ruleset.actions[key], runs
        self.sheet = draft.sheet()
        self.v = self.sheet.scope
        self.this = self.v.things[draft.item(item_id)["id"]] if item_id else None

    def read(self, source: Source) -> Any:
        return self.sheet.read(source, self.this)

    def rolled(self, source: Source, label: str = "") -> Any:
        amount = self.read(source)
        if not isinstance(amount, Dice):
            return amount
        total = self.draft.roll(amount)
        self.draft.said.append(f"{label or 'Rolled'} {amount}: {total}.")
        return total

    def seconds(self, duration: Duration) -> int:
        rounds, hours = self.rolled(duration.rounds, "Rounds"), self.rolled(duration.hours, "Hours")
        return int(rounds * self.draft.ruleset.about.round_seconds + hours * 3600)

    def perform(self, given: Mapping[str, Any]) -> None:
        action = self.action
        if not is_offered(self.sheet, action, self.this):
            raise Refused(f"{action.name} is not possible here.", "action")
        if self.this is not None and not (self.this["carried"] and self.this["quantity"]):
            raise Refused(f"{self.this['name']} is not at hand.", "item")
        if any(effect.get("cooldown") == action.key for effect in self.draft.character.get("effects", ())):
            raise Refused(f"{action.name} is still cooling down.", "action")
        for key in given:
            need("parameter", key, [param.key for param in action.params], key)
        self.v.params = {param.key: self.parameter(param, given.get(param.key)) for param in action.params}
        for requirement in action.requires:
            if not self.read(requirement.formula):
                raise Refused(f"{action.name} needs {fill(requirement.text, self.v, self.this)}.", "action")
        for change in action.changes:
            if self.read(change.when):
                self.apply(change)
        if action.cooldown and (seconds := self.seconds(action.cooldown)) > 0:
            cooldown = {"name": f"{action.name} cooldown", "cooldown": action.key, "seconds": seconds}
            effects.add_effect(self.draft, cooldown)

    def parameter(self, param: Parameter, given: Any) -> Any:
        given = param.default if given is None else given
        if param.type == "item" or param.type == "entry":
            chosen = choices(self.sheet, param, self.this).get(given) if isinstance(given, str) else None
            if chosen is None:
                raise Refused(f"{param.name}: choose one that fits.", param.key)
            return chosen
        if given is None and param.type == "number":
            raise Refused(f"{param.name} is needed.", param.key)
        if given is not None:
            check_stored(given, param.type, param.key)
        if param.type == "number" and param.min is not None and given < param.min:
            raise Refused(f"{param.name} cannot be below {param.min}.", param.key)
        if param.choices and given not in (None, *param.choices):
            raise Refused(f"{param.name} must be one of: {to_text(param.choices)}.", param.key)
        return from_json(given, param.type)

    def subject(self, name: str) -> Any:
        return self.this if name == "this" else self.v.params[name.removeprefix("param.")]

    def write(self, target: str, value: Any, relative: bool = False) -> None:
        head, _, key = target.partition(".")
        if head not in ("this", "param"):
            _ = self.draft.adjust(target, value) if relative else self.draft.set_input(target, value)
            return
        if head == "param":
            head, _, key = key.partition(".")
        thing = self.subject(head)
        if not any(item is thing.stored for item in self.draft.character["items"]):
            return  # An earlier change used it up.
        if relative:
            own = thing.stored.get("set", {}).get(key)
            value += thing.base[key] if own is None else from_json(own, "number")
        item = inventory.one_of(self.draft, thing.stored)
        self.draft.set_field(item, key, None if value == thing.part.base[key] else value)

    def fields(self, fields: Mapping[str, Source]) -> Json:
        return {"set": {key: to_json(self.read(source)) for key, source in fields.items()}} if fields else {}

    def apply(self, change: actions.AnyChange) -> None:
        draft = self.draft
        match change:
            case actions.Let():
                self.v.params[change.let] = self.rolled(change.be, change.label)
            case actions.Set():
                self.write(change.set, self.read(change.to))
            case actions.Adjust():
                self.write(change.adjust, self.read(change.by), relative=True)
            case actions.Run():
                given = {key: to_json(self.rolled(source)) for key, source in change.params.items()}
                with_item = self.this is not None and draft.ruleset.actions[change.run].kinds
                _Run(draft, change.run, self.subject("this")["id"] if with_item else "", self.runs).perform(given)
            case actions.AddEffect():
                effect = {"entry": change.add_effect.partition(".")[2], **self.fields(change.fields)}
                timed = change.rounds != 0 or change.hours != 0
                if not timed or (seconds := self.seconds(change)) > 0:
                    effects.add_effect(draft, {**effect, "seconds": seconds} if timed else effect)
            case actions.RemoveEffect():
                key = change.remove_effect.partition(".")[2]
                effects.remove_effects(draft, [e for e in draft.character.get("effects", ()) if e.get("entry") == key])
            case actions.Take():
                self.take(change)
            case actions.Give():
                key = change.give.partition(".")[2]
                entry = key if change.give in draft.ruleset.entries else self.subject(change.give)["key"]
                if (quantity := math.floor(self.read(change.quantity))) > 0:
                    inventory.add(draft, {"entry": entry, "quantity": quantity, **self.fields(change.fields)})
            case actions.Pay():
                purse.pay(draft, self.read(change.pay))
            case actions.Refill():
                self.refill(change.refill)
            case actions.PassTime():
                effects.pass_time(draft, int(self.read(change.pass_hours) * 3600))
            case actions.Absorb():
                self.absorb(self.subject(change.absorb), self.read(change.scale))
            case actions.Say():
                draft.said.append(fill(change.say, self.v, self.this))

    def take(self, change: actions.Take) -> None:
        wanted = due = math.ceil(self.read(change.quantity))
        ruleset, what = self.draft.ruleset, fill(change.what, self.v, self.this)
        if change.take == "any" or change.take in ruleset.entries:
            stacks = [thing for thing in self.v.things.values() if change.take in ("any", thing.part.ref)]
            what = what or (ruleset.entries[change.take].name if change.take != "any" else "of them")
        else:
            stacks = [self.subject(change.take)]
        where, still_there = (
            compile_formula(change.where),
            {item["id"] for item in self.draft.listed("items")},
        )
        for thing in stacks:
            if due > 0 and thing["id"] in still_there and thing["carried"] and where(self.v, thing, self.this):
                taken = min(due, thing.stored.get("quantity", 1))
                inventory.remove(self.draft, thing.stored, taken)
                due -= taken
        if due > 0:
            what = what or stacks[0]["name"]
            raise Refused(f"{self.action.name} needs {wanted} × {what}; {wanted - due} at hand.", "action")

    def refill(self, tag: str) -> None:
        ruleset, inputs = self.draft.ruleset, self.draft.character.get("inputs", {})
        for key in [key for key in inputs if tag in ruleset.inputs[key].refill]:
            del inputs[key]
        for item in self.draft.character.get("items", ()):
            for key in [key for key in item.get("set", ()) if tag in ruleset.fields[key].refill]:
                self.draft.set_field(item, key, None)

    def absorb(self, donor: Thing, scale: Any) -> None:
        item = inventory.one_of(self.draft, self.subject("this").stored)
        for modifier in [*donor.part.entry.modifiers, *donor.stored.get("modifiers", ())]:
            amount = tree_of(modifier.get("add", "")) if "add" in modifier else None
            if amount and amount.op == "literal" and hasattr(amount.value, "denominator"):
                lesser = {**modifier, "add": math.trunc(amount.value * scale), "label": donor["name"]}
                item.setdefault("modifiers", []).append(lesser)
