"""Finds all that a character has, and the bonuses that each thing offers."""

from rules.compiled import Bonus, Part, custom_bonus
from rules.datatypes import Json, from_json
from rules.engine.scope import Scope
from rules.engine.things import Thing, new_thing
from rules.ruleset import Ruleset


def gather(ruleset: Ruleset, character: Json) -> Scope:
    v = Scope(ruleset, character)
    v["name"] = character["name"]
    inputs, converted = ruleset.inputs, v.as_json
    for key, stored in character.get("inputs", {}).items():
        if type(stored) is int and key not in converted:
            v[key] = stored
        elif not inputs[key].prose:
            v.keep(key, from_json(stored, inputs[key].type))
    levels = character.get("levels", ())
    _levels(v, levels)
    _picks(v, [character.get("picks", {}), *(level["picks"] for level in levels if "picks" in level)])
    _effects(v, character.get("effects", ()))
    _items(v, character.get("items", ()))
    for part in ruleset.automatic_parts:
        if part.ref not in v.held:
            v.spend(part.cost)
            _offer(v, part.automatic_bonuses, part.thing)
    return v


def item_bonuses(item: Thing, character: Json) -> list[Bonus]:
    """All that an item offers: by its entry, its mods, its own modifiers and the GM's secret."""
    stored = item.stored
    bonuses = [] if item.part.attaches else [*item.part.bonuses]
    for mod in item.mods:
        bonuses += mod.part.attached_bonuses
    for modifier in stored.get("modifiers", ()):
        bonuses.append(custom_bonus(**modifier))
    if "secrets" in character and (secret := character["secrets"].get(stored["id"])):
        label = secret.get("name") or item["name"]
        bonuses += [custom_bonus(label, **modifier) for modifier in secret.get("modifiers", ())]
    return bonuses


def _offer(v: Scope, bonuses: list[Bonus], source: Thing) -> None:
    offers = v.offers
    for bonus in bonuses:
        if not bonus.own:
            offers.setdefault(bonus.target, []).append((bonus, source))


def _hold(v: Scope, thing: Thing, level: int | None = None, first: bool = True) -> None:
    """Gives the character an entry that it does not have yet, with all that the entry grants."""
    part = thing.part
    v.held[part.ref] = thing
    v.collections.setdefault(part.kind_key, []).append(thing)
    if part.bonuses:
        v.spend(part.cost)
        _offer(v, part.bonuses, thing)
    if part.grants:
        _grant(v, part, level, first)


def _grant(v: Scope, part: Part, level: int | None = None, first: bool = True) -> None:
    if part.follows:
        level = v.levels.get(part.follows, 0)
    elif level is None:
        level = len(v.collections["levels"])
    v.spend(5 * len(part.grants))
    for ref, from_level, only_first, assumed in part.grants:
        if from_level <= level and only_first in (None, first) and ref not in v.held:
            if assumed:
                v.assumed_grants[ref] = assumed
            _hold(v, v.ruleset.part(ref).thing, level, first)


def _levels(v: Scope, levels: list[Json]) -> None:
    ruleset = v.ruleset
    things: list[Thing] = []
    for level in levels:
        part = ruleset.part(ruleset.refs["level"][level["entry"]])
        number = v.levels[part.ref] = v.levels.get(part.ref, 0) + 1
        die = part.base.get("hit_die", 0)
        thing = new_thing(part, part.thing)
        thing["number"], thing["first"] = number, not things
        thing["hp"] = level.get("hp_roll", die // 2 + 1) if things else die
        things.append(thing)
    v.collections["levels"] = things
    for index, (ref, count) in enumerate(v.levels.items()):
        part = ruleset.part(ref)
        thing = new_thing(part, part.thing)
        thing["levels"], thing["number"], thing["first"] = count, index + 1, index == 0
        _hold(v, thing, count, index == 0)


def _picks(v: Scope, choices: list[Json]) -> None:
    ruleset = v.ruleset
    for picks in choices:
        for key, options in picks.items():
            slot = ruleset.slots[key]
            for option in options:
                name = f"{key}.{option}"
                if name in v.picked and not slot.repeat:
                    continue
                v.picked[name] = v.picked.get(name, 0) + 1
                v.picked[key] = v.picked.get(key, 0) + 1
                thing = ruleset.part(ruleset.option(key, option) or name).thing
                v.picks.setdefault(key, []).append(thing)
                if slot.grants and (slot.repeat or thing.part.ref not in v.held):
                    _hold(v, thing)


def _effects(v: Scope, effects: list[Json]) -> None:
    ruleset = v.ruleset
    counted: dict[tuple[str, str], Part] = {}
    for effect in effects:
        part = ruleset.part(ruleset.refs["effect"][effect["entry"]] if "entry" in effect else ".")
        v.spend(part.cost)
        v.effects.append(new_thing(part, part.thing, effect))
    # Listed effects are all held before any grants another, so that their order changes nothing.
    for thing in v.effects:
        part = thing.part
        if part.key:
            v.collections.setdefault(part.kind_key, []).append(thing)
            granted = part.ref in v.held and not v.held[part.ref].stored
            likeness = part.ref, str(sorted(thing.stored["set"].items())) if thing.stored.get("set") else ""
            if not granted and likeness not in counted:
                counted[likeness] = part
                v.held[part.ref] = thing
                _offer(v, part.bonuses, thing)
        for modifier in thing.stored.get("modifiers", ()):
            bonus = custom_bonus(**modifier)
            v.offers.setdefault(bonus.target, []).append((bonus, thing))
    for part in counted.values():
        _grant(v, part)


def _items(v: Scope, items: list[Json]) -> None:
    ruleset, things = v.ruleset, v.things
    refs, custom = ruleset.refs["item"], ruleset.about.custom_kind
    for stored in items:
        part = ruleset.part(refs[stored["entry"]] if "entry" in stored else stored.get("kind", custom) + ".")
        v.spend(part.cost)
        thing = things[stored["id"]] = new_thing(part, part.thing, stored)
        thing["id"] = stored["id"]
        thing.scope = v
        if "quantity" in stored:
            thing["quantity"] = stored["quantity"]
        if "hands" in stored:
            thing["hands"] = stored["hands"]
            if "hands" in part.rules:
                v.as_json[f"item.{stored['id']}.hands"] = stored["hands"]
        if "mods" in stored:
            thing.mods = [ruleset.part(ruleset.refs["mod"][key]).thing for key in stored["mods"]]
            v.spend(sum([mod.part.cost for mod in thing.mods]))
            thing["mod_keys"] = tuple(stored["mods"])
    outermost = []
    for thing in things.values():
        if "inside" not in thing.stored:
            outermost.append(thing)
        elif (container := things[thing.stored["inside"]]).contents:
            container.contents.append(thing)
        else:
            container.contents = [thing]
    v.collections |= {"items": list(things.values()), "held": [], "worn": []}
    for thing in outermost:
        _place(v, thing, left=False)
    v.collections["carried"] = [thing for thing in outermost if thing["carried"]]


def _place(v: Scope, item: Thing, left: bool) -> None:
    """Settles an item's state, bonuses and load, and those of its contents."""
    part, stored = item.part, item.stored
    state = "left" if left else stored.get("state", "carried")
    if state == "left":
        item["state"], item["carried"] = state, False
    elif state != "carried" and item["quantity"]:
        item["state"], item[state] = state, True
        v.collections[state].append(item)
    works = part.works is None or part.works(v, item)
    v.collections.setdefault(part.kind_key, []).append(item)
    if active := works and state in part.active and item["quantity"] > 0:
        item["active"] = True
        for giver in (item, *item.mods):
            if giver.part.key:
                v.held.setdefault(giver.part.ref, giver)
            if giver.part.grants:
                _grant(v, giver.part)
    if works and (part.bonuses or item.mods or "modifiers" in stored or "secrets" in v.character):
        for bonus in item_bonuses(item, v.character):
            if bonus.own:
                item.offers = item.offers or {}
                item.offers.setdefault(bonus.target, []).append((bonus, item))
            elif active:
                v.offers.setdefault(bonus.target, []).append((bonus, item))

    load = item.base["weight"]
    for mod in item.mods:
        load += mod.base["weight"]
    if "quantity" in stored:
        load *= stored["quantity"]
    for content in item.contents:
        _place(v, content, state == "left")
        if content["load"] and not item.base["weightless_contents"] and content.stored.get("state") != "left":
            load += content["load"]
    item["load"] = load
