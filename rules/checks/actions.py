"""Checks an action's parameters, requirements and changes."""

from collections.abc import Collection

from rules.checks.formulas import THIS, check_formula
from rules.checks.parts import check_kinds, check_message, check_requirements
from rules.datatypes import Type, check_stored
from rules.errors import Refused, need, unknown
from rules.formula.compiler import Source
from rules.ruleset import Ruleset
from rules.schema import actions
from rules.schema.actions import Action, Duration

_OPTION = frozenset({"option"})


def check_action(ruleset: Ruleset, action: Action) -> None:
    _ActionCheck(ruleset, action).run()


class _ActionCheck:
    def __init__(self, ruleset: Ruleset, action: Action) -> None:
        self.ruleset, self.action = ruleset, action
        self.subjects = THIS if action.kinds else frozenset()
        self.local: dict[str, Type] = {}
        self.items = {"this"} if action.kinds else set()
        self.place = "when"

    def formula(self, source: Source, wanted: Type | None, more: frozenset[str] = frozenset()) -> None:
        check_formula(self.ruleset, source, wanted, self.place, self.subjects | more, self.local)

    def run(self) -> None:
        action = self.action
        check_kinds(self.ruleset, action.kinds)
        self.formula(action.when, "truth")
        self.place = "params"
        if len({param.key for param in action.params}) < len(action.params):
            raise Refused("Two parameters have the same key.", "params")
        for param in action.params:
            check_kinds(self.ruleset, param.kinds)
            check_formula(self.ruleset, param.allows, "truth", "params", _OPTION | (THIS if action.kinds else set()))
            if param.type == "item" or param.type == "entry":
                self.subjects |= {f"param.{param.key}"}
                self.items |= {f"param.{param.key}"} if param.type == "item" else set()
            else:
                self.local[f"param.{param.key}"] = param.type
                if param.default is not None:
                    check_stored(param.default, param.type, "params")
        check_requirements(self.ruleset, action.requires, self.subjects, self.local)
        for index, change in enumerate(action.changes):
            self.place = f"changes.{index}"
            self.formula(change.when, "truth")
            self.change(change)
        if action.cooldown:
            self.place = "cooldown"
            self.duration(action.cooldown)

    def duration(self, duration: Duration) -> None:
        self.formula(duration.rounds, "dice")
        self.formula(duration.hours, "dice")

    def fields(self, fields: dict[str, Source]) -> None:
        for key, source in fields.items():
            need("field", key, self.ruleset.fields, self.place)
            self.formula(source, self.ruleset.fields[key].type)

    def entry(self, role: str, ref: str, others: Collection[str] = ()) -> None:
        refs = self.ruleset.refs[role]
        if ref not in others and refs.get(ref.partition(".")[2]) != ref:
            raise unknown(role, ref, [*others, *refs.values()], self.place)

    def target(self, name: str) -> Type:
        for item in self.items:
            if name.startswith(item + "."):
                need("field", name.removeprefix(item + "."), self.ruleset.fields, self.place)
                return self.ruleset.fields[name.removeprefix(item + ".")].type
        need("input", name, self.ruleset.inputs, self.place)
        if self.ruleset.inputs[name].option:
            raise Refused("An action cannot change a rule option.", self.place)
        return self.ruleset.inputs[name].type

    def change(self, change: actions.AnyChange) -> None:
        ruleset = self.ruleset
        match change:
            case actions.Let():
                self.formula(change.be, "dice")
                if any(param.key == change.let and param.type != "number" for param in self.action.params):
                    raise Refused(f"“{change.let}” is already a parameter that is not a number.", self.place)
                self.local[f"param.{change.let}"] = "number"
            case actions.Set():
                self.formula(change.to, self.target(change.set))
            case actions.Adjust():
                if self.target(change.adjust) != "number":
                    raise Refused("Only a number can be adjusted.", self.place)
                self.formula(change.by, "number")
            case actions.Run():
                need("action", change.run, ruleset.actions, self.place)
                for key, source in change.params.items():
                    need("parameter", key, [param.key for param in ruleset.actions[change.run].params], self.place)
                    self.formula(source, None)
            case actions.AddEffect():
                self.entry("effect", change.add_effect)
                self.duration(change)
                self.fields(change.fields)
            case actions.RemoveEffect():
                self.entry("effect", change.remove_effect)
            case actions.Take():
                self.entry("item", change.take, {*self.items, "any"})
                self.formula(change.where, "truth", _OPTION)
                self.formula(change.quantity, "number")
                check_message(ruleset, change.what, self.place, self.subjects, self.local)
            case actions.Give():
                self.entry("item", change.give, self.subjects)
                self.formula(change.quantity, "number")
                self.fields(change.fields)
            case actions.Pay():
                self.formula(change.pay, "number")
            case actions.PassTime():
                self.formula(change.pass_hours, "number")
            case actions.Absorb():
                need("item", change.absorb, self.items - {"this"}, self.place)
                need("item", "this", self.items, self.place)
                self.formula(change.scale, "number")
            case actions.Say():
                check_message(ruleset, change.say, self.place, self.subjects, self.local)
