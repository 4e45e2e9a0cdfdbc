"""A character file in the making."""

from rules import limits
from rules.checks.characters import check_character
from rules.datatypes import Json
from rules.engine.sheet import Sheet, evaluate
from rules.releases import newest_release, ruleset_of
from rules.schema.character import FORMAT
from sheets.characters.foundry.names import Names
from sheets.characters.foundry.source import Node, plain_text, without_pictures

RULESET = "srd5"
ABILITIES = ("str", "dex", "con", "int", "wis", "cha")


class Conversion:
    def __init__(self, actor: Node) -> None:
        self.actor, self.system = actor, actor.at("system")
        self.items = actor.each("items")
        self.ruleset = ruleset_of(newest_release(RULESET))
        self.document: Json = {"format": FORMAT, "ruleset": RULESET, "name": actor.name}
        self.document |= {"inputs": {}, "picks": {}, "levels": [], "items": [], "effects": [], "overrides": {}}
        self.inputs: Json = self.document["inputs"]
        self.notices: list[str] = []
        self.counted: set[Node] = set()
        """Foundry items that the ruleset works out for itself, so that their effects must not count again."""
        self.features: dict[str, Node] = {}
        """The Foundry item behind each matched feature's key."""
        self.made_from: dict[Node, Json] = {}
        """The item or trait that a Foundry item became."""
        self.own_modifiers: list[Json] = []
        """What the actor has beyond its race and classes."""

    def of_type(self, *types: str) -> list[Node]:
        return [item for item in self.items if item.text("type") in types]

    def names(self, *kinds: str) -> Names:
        return Names(row for kind in kinds for row in self.ruleset.by_kind.get(kind, {}).values())

    def sheet(self) -> Sheet:
        return evaluate(self.ruleset, check_character(self.ruleset, self.document))

    def pick(self, slot: str, key: str) -> None:
        picks = self.document["picks"].setdefault(slot, [])
        if self.ruleset.slots[slot].repeat or key not in picks:
            picks.append(key)

    def notice(self, text: str) -> None:
        if text not in self.notices:
            self.notices.append(text)

    def keep_as_trait(self, item: Node, what: str) -> None:
        trait = {"name": item.name, "trait": True, **self.described(item)}
        self.document["effects"].append(trait)
        self.made_from[item] = trait
        self.notice(f"The {what} “{item.name}” has no match. It is kept as a custom trait.")

    def prose(self, holder: Node, path: str) -> str:
        place = holder.at(path).path
        return self._fitted(plain_text(self._fitted(without_pictures(holder.text(path)), place)), place)

    def _fitted(self, text: str, place: str) -> str:
        if len(text) > limits.PROSE_LENGTH:
            self.notice(f"The text of “{place}” is past {limits.PROSE_LENGTH:,} characters, and is cut short.")
        return text[: limits.PROSE_LENGTH]

    def described(self, item: Node) -> Json:
        text = self.prose(item, "system.description.value")
        return {"notes": text} if text else {}

    def override(self, key: str, value: int) -> None:
        self.document["overrides"][key] = {"value": value, "reason": "Set in Foundry"}
        self.notice(f"{self.ruleset.values[key].name} is {value} in Foundry, and is overridden with that.")

    def write(self, key: str, heading: str, text: str) -> None:
        """Adds a paragraph to the notes or the biography."""
        if text:
            paragraph = f"**{heading}**\n\n{text}" if heading else text
            self.inputs[key] = self._fitted(f"{self.inputs.get(key, '')}\n\n{paragraph}".strip(), key)
