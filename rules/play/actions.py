"""Runs a ruleset's declared actions."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from rules import limits
from rules.datatypes import Json, check_stored, from_json, to_json, to_text
from rules.dice import Dice
from rules.engine.scope import Scope
from rules.engine.sheet import Sheet
from rules.engine.things import Thing
from rules.engine.warnings import fill
from rules.errors import Refused, failure, need
from rules.formula.compiler import Source, tree_of
from rules.play import effects, inventory, purse
from rules.play.draft import Draft
from rules.schema import actions
from rules.schema.actions import Action, Duration, Parameter


def is_offered(sheet: Sheet, action: Action, item: Thing | None = None) -> bool:
    fits = item.part.kind_key in action.kinds if item is not None else not action.kinds
    return fits and (action.when is True or bool(sheet.scope.read(action.when, item, item)))


def choices(sheet: Sheet, param: Parameter, item: Thing | None = None) -> dict[str, Thing]:
    """What an `item` parameter can be, by id, or an `entry` parameter, by key."""
    v, ruleset = sheet.scope, sheet.ruleset
    if param.type == "item":
        found = {key: thing for key, thing in v.things.items() if thing is not item and thing["carried"]}
        found = {key: thing for key, thing in found.items() if not param.kinds or thing["kind"] in param.kinds}
    else:
        rows = (row for kind in param.kinds for row in ruleset.by_kind.get(kind, {}).values())
        found = {row.key: ruleset.part(row.ref).thing for row in rows if not row.definition.hidden}
    return {key: thing for key, thing in found.items() if v.read(param.allows, thing, item)}


def perform(draft: Draft, key: str, given: Mapping[str, Any] | None = None, item_id: str = "") -> None:
    try:
        _Run(draft, key, item_id, _Effort()).perform(given or {})
    except (ArithmeticError, RecursionError) as error:
        raise failure(draft.ruleset.actions[key].name, error) from error


@dataclass
class _Effort:
    """What an action has used so far, with all those that it runs."""

    scopes: list[Scope] = field(default_factory=list)

    def check(self, action: Action) -> None:
        if len(self.scopes) > limits.ACTION_RUNS:
            raise Refused(f"An action can run at most {limits.ACTION_RUNS} others.", "action")
        if sum(limits.SHEET_STEPS - scope.steps_left for scope in self.scopes) > limits.SHEET_STEPS:
            raise Refused(f"{action.name} takes more than {limits.SHEET_STEPS:,} steps.", "action")


class _Run:
    """One run of an action. Its formulas all read the sheet as it was when the run began."""

    def __init__(self, draft: Draft, key: str, item_id: str, effort: _Effort) -> None:
        need("action", key, draft.ruleset.actions, "action")
        self.draft, self.action, self.effort = draft, draft.ruleset.actions[key], effort
        effort.check(self.action)
        self.sheet = draft.sheet()
        self.v = self.sheet.scope
        effort.scopes.append(self.v)
        self.this = self.v.things[draft.item(item_id)["id"]] if item_id else None

    def read(self, source: Source) -> Any:
        return self.sheet.read(source, self.this)

    def rolled(self, source: Source, label: str = "") -> Any:
        amount = self.read(source)
        if not isinstance(amount, Dice):
            return amount
        self.v.spend(sum(20 * abs(count) for count, _ in amount.groups))
        total = self.draft.roll(amount)
        self.draft.said.append(f"{label or 'Rolled'} {amount}: {total}.")
        return total

    def seconds(self, duration: Duration) -> int:
        rounds, hours = self.rolled(duration.rounds, "Rounds"), self.rolled(duration.hours, "Hours")
        return min(int(rounds * self.draft.ruleset.about.round_seconds + hours * 3600), limits.STORED_NUMBER)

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
            if isinstance(change, actions.Let):
                self.v.params.setdefault(change.let, 0)
            if self.read(change.when):
                self.v.spend(10 * (len(self.draft.character.get("items", ())) + len(self.v.effects)))
                self.effort.check(action)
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
        if given == "" and param.type == "text":
            given = param.default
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
            (self.draft.adjust if relative else self.draft.set_input)(target, value)
            return
        if head == "param":
            head, _, key = key.partition(".")
        thing = self.subject(head)
        if not any(item is thing.stored for item in self.draft.listed("items")):
            return  # An earlier change used it up.
        if relative:
            own = thing.stored.get("set", {}).get(key)
            value += thing.base[key] if own is None else from_json(own, "number")
        item = inventory.one_of(self.draft, thing.stored)
        self.draft.set_field(item, key, None if value == thing.part.base[key] else value)

    def fields(self, fields: Mapping[str, Source]) -> Json:
        own: Json = {}
        for key, source in fields.items():
            self.draft.set_field(own, key, self.read(source))
        return own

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
                _Run(draft, change.run, self.subject("this")["id"] if with_item else "", self.effort).perform(given)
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
                need("item", entry, draft.ruleset.refs["item"], "action")
                if (quantity := math.floor(self.read(change.quantity))) > 0:
                    inventory.add(draft, {"entry": entry, "quantity": quantity, **self.fields(change.fields)})
            case actions.Pay():
                purse.pay(draft, self.read(change.pay))
            case actions.Refill():
                self.refill(change.refill)
            case actions.PassTime():
                effects.pass_time(draft, max(int(self.read(change.pass_hours) * 3600), 0))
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
        still_there = {item["id"] for item in self.draft.character.get("items", ())}
        for thing in stacks:
            at_hand = thing["id"] in still_there and thing["carried"]
            if due > 0 and at_hand and self.v.read(change.where, thing, self.this):
                self.v.spend(len(still_there))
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
        item = inventory.one_of(self.draft, self.draft.item(self.subject("this")["id"]))
        for modifier in [*donor.part.entry.modifiers, *donor.stored.get("modifiers", ())]:
            self.v.spend(100)
            amount = tree_of(modifier["add"]) if "add" in modifier else None
            if amount and amount.op == "literal" and hasattr(amount.value, "denominator"):
                lesser = {**modifier, "add": math.trunc(amount.value * scale), "label": donor["name"]}
                item.setdefault("modifiers", []).append(lesser)
