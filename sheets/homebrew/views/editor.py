"""What the two editors share: checking as the GM types, the preview, and saving."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from rules.datatypes import Json
from rules.errors import Refused
from rules.formula.functions import FUNCTIONS
from rules.packs import Row
from rules.ruleset import Ruleset
from rules.schema.numbers import Editable
from sheets.campaigns.views.pages import page_context
from sheets.homebrew import packs, publishing, trials
from sheets.homebrew.entries import Typed
from sheets.models import Member

_PATH = re.compile(r"([a-z_]+(?:\.[\w-]+)*): (.*)", re.DOTALL)
_NAME = re.compile(r"[a-z_]\w*(?:[.-]\w+)*")
_NAMED = re.compile(rf"(?:“|→ )({_NAME.pattern})")
YES_OR_NO = [("true", "Yes"), ("false", "No")]


@dataclass
class Box:
    """One field of an editor."""

    name: str
    label: str
    value: str = ""
    hint: str = ""
    choices: Sequence[tuple[str, str]] = ()
    suggests: str = ""
    """Which of `known_names` it offers."""
    lines: int = 0
    placeholder: str = ""


def choices_of(editable: Editable | None) -> list[tuple[str, str]]:
    if editable and editable.type == "truth":
        return YES_OR_NO
    return [(choice, choice) for choice in editable.choices] if editable and editable.type == "text" else []


def posted(request: HttpRequest) -> Typed:
    return {name: request.POST.get(name, "").replace("\r\n", "\n") for name in request.POST}


def known_names(ruleset: Ruleset) -> dict[str, dict[str, str]]:
    """What to suggest, each with its name in words."""
    values = {key: value.name for key, value in ruleset.values.items()}
    of_items = {f"{head}.{key}": value.name for head in ("item", "this") for key, value in ruleset.item_values.items()}
    fields = {f"{head}.{key}": field.name for head in ("item", "this") for key, field in ruleset.fields.items()}
    inputs = {key: input_.name for key, input_ in ruleset.inputs.items() if not input_.prose}
    functions = {
        f"{name}(": "Function" for name in (*FUNCTIONS, "if", "sum", "any", "has", "levels", "picked", "lookup")
    }
    return {
        "formula": values | inputs | functions | fields | of_items,
        "target": values | of_items,
        "entry": {ref: row.name for ref, row in ruleset.entries.items()},
        "table": {key: column.table.name for key, column in ruleset.columns.items()},
        "slot": {key: slot.name for key, slot in ruleset.slots.items()},
    }


@dataclass
class Editor:
    request: HttpRequest
    member: Member
    ref: str | None
    """None for an entry that does not exist yet."""
    make: Callable[[Ruleset], Row]
    boxes: list[Box]
    back: str
    locate: Callable[[str], str] = str
    """From a path in the row's data to its name in the form."""

    def respond(self, template: str, context: Json) -> HttpResponse:
        request, campaign = self.request, self.member.campaign
        if request.POST.get("do") == "check":
            return render(request, "homebrew/preview.html", self._preview())
        seen = packs.version_of(campaign.ruleset, self.ref) if self.ref else ""
        status, problem = 200, {}
        if request.method == "POST":
            given = request.POST.get("seen") if self.ref else None
            try:
                row = publishing.save(self.member.user, campaign.id, self.make, given)
            except Refused as error:
                status, problem = error.status, self._placed(error)
                seen = seen if error.field == "seen" else given or seen
            else:
                messages.success(request, f"Saved: {publishing.name_of(campaign.ruleset, row)}.")
                return redirect(self.back)
        shared = {"seen": seen, "back": self.back, "names": known_names(campaign.ruleset), **problem}
        shared |= {"characters": trials.subjects(campaign), "chosen": request.POST.get("character")}
        return render(request, template, page_context(self.member) | shared | context, status=status)

    def _preview(self) -> Json:
        campaign, chosen = self.member.campaign, self.request.POST.get("character")
        characters = list(trials.subjects(campaign))
        character = next((each for each in characters if str(each.id) == chosen), next(iter(characters), None))
        try:
            row = self.make(campaign.ruleset)
            ruleset = packs.with_row(campaign.ruleset, row)
            differences = trials.differences(character, ruleset, row.ref) if character else []
        except Refused as error:
            return self._placed(error)
        return {"character": character, "differences": differences}

    def _placed(self, error: Refused) -> Json:
        """The refusal, and the field that it belongs beside."""
        names = [box.name for box in self.boxes]
        if error.field in (*names, "seen"):
            return {"problem": error.message, "place": error.field}
        blamed = error.field.rpartition(": ")[2]  # Without the name of the book's file.
        if not self._is_this_row(blamed):
            return {"problem": str(Refused(error.message, blamed)), "place": self._suspect(error.message)}
        if found := _PATH.fullmatch(error.message):
            path = self.locate(found[1])
            for name in names:
                if f"{name}.".startswith(f"{path}.") or path.startswith(f"{name}."):
                    return {"problem": found[2], "place": name}
        return {"problem": error.message, "place": self._suspect(error.message)}

    def _suspect(self, message: str) -> str:
        """For a fault such as a circle: the formula that reads what the message names, or else the only one."""
        formulas = {box.name: _NAME.findall(box.value) for box in self.boxes if box.suggests == "formula"}
        formulas = {place: names for place, names in formulas.items() if names}
        for named in _NAMED.findall(message):
            for place, names in formulas.items():
                if named in names:
                    return place
        return next(iter(formulas)) if len(formulas) == 1 else ""

    def _is_this_row(self, blamed: str) -> bool:
        """A fault can show in another row that reads this one. A template's fault shows in one of its copies."""
        try:
            row = self.make(self.member.campaign.ruleset)
        except Refused:
            return False
        shape = ".+".join(map(re.escape, re.split(r"\{\w+\}", f"{row.kind} {row.key}")))
        return re.fullmatch(shape, blamed) is not None
