"""Checks an action's parameters, requirements and changes."""

from rules.check_parts import check_kinds, check_message, check_requirements, need
from rules.datatypes import Type, check_stored
from rules.dependencies import THIS, reads
from rules.errors import Refused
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
        reads(self.ruleset, source, wanted, self.place, self.subjects | more, self.local)

    def run(self) -> None:
        action = self.action
        check_kinds(self.ruleset, action.kinds)
        self.formula(action.when, "truth")
        self.place = "params"
        for param in action.params:
            check_kinds(self.ruleset, param.kinds)
            reads(self.ruleset, param.allows, "truth", "params", _OPTION | (THIS if action.kinds else set()))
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

    def target(self, name: str) -> Type:
        for item in self.items:
            if name.startswith(item + "."):
                need("field", name.removeprefix(item + "."), self.ruleset.fields, self.place)
                return self.ruleset.fields[name.removeprefix(item + ".")].type
        need("input", name, self.ruleset.inputs, self.place)
        return self.ruleset.inputs[name].type

    def change(self, change: actions.AnyChange) -> None:
        ruleset = self.ruleset
        match change:
            case actions.Let():
                self.formula(change.be, "dice")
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
                    need(
                        "parameter",
                        key,
                        [param.key for param in ruleset.actions[change.run].params],
                        self.place,
                    )
                    self.formula(source, None)
            case actions.AddEffect():
                need("effect", change.add_effect, ruleset.refs["effect"].values(), self.place)
                self.duration(change)
                self.fields(change.fields)
            case actions.RemoveEffect():
                need("effect", change.remove_effect, ruleset.refs["effect"].values(), self.place)
            case actions.Take():
                need("item", change.take, [*self.items, "any", *ruleset.refs["item"].values()], self.place)
                self.formula(change.where, "truth", _OPTION)
                self.formula(change.quantity, "number")
                check_message(ruleset, change.what, self.place, self.subjects, self.local)
            case actions.Give():
                need("item", change.give, [*self.subjects, *ruleset.refs["item"].values()], self.place)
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
