"""Moving an encounter's time forward and back. What time does to characters is recorded as nobody's doing."""

from collections.abc import Callable, Iterable
from copy import deepcopy
from uuid import UUID

from combat.encounters.clocks import Moment, clock_key, is_timed
from combat.encounters.fight import Fight
from combat.models import Combatant, Step
from rules.datatypes import Json, to_json
from rules.engine.sheet import Sheet
from rules.errors import Refused
from rules.numbers import Number
from rules.play import actions, effects
from sheets.commands import writer
from sheets.commands.undo import AUTOMATIC, take_back
from sheets.commands.writer import Conflict, Edit
from sheets.models import Change

_WAIT = "wait"


def next_turn(fight: Fight) -> None:
    timeline, present = fight.timeline(), {each.key: each for each in fight.present}
    starts = [timeline.following(timeline.now)]
    while starts[-1].turn not in present:
        starts.append(timeline.following(starts[-1]))
    now = starts[-1]

    clocks: Json = {}
    due = {now.turn} if _triggered(present[now.turn].sheet()) else set()
    for key, combatant in present.items():
        for effect in filter(is_timed, combatant.glance().effects):
            if clock := timeline.after(key, effect, starts):
                clocks[clock_key(key, effect)] = clock
            if clock is None or clock.seconds != effect.get("seconds"):
                due.add(key)

    def run_clocks(edit: Edit, timed: list[Json]) -> None:
        ended = []
        for effect in timed:
            if (clock := timeline.after(str(edit.row.id), effect, starts)) is None:
                ended.append(effect)
            elif clock.seconds is not None:
                effect["seconds"] = clock.seconds
        _end(edit, ended)

    def play(edit: Edit) -> None:
        had = _timed(edit.character)
        if str(edit.row.id) != now.turn:
            run_clocks(edit, had)
            return
        done = _triggered(edit.sheet())
        _perform(edit, done)
        if not had:
            return
        done += _triggered(edit.sheet())
        # What this turn's own actions added or renewed starts counting now.
        run_clocks(edit, [effect for effect in _timed(edit.character) if effect in had])
        _perform(edit, [key for key in _triggered(edit.sheet()) if key not in done])

    _step(fight, [each for key, each in present.items() if key in due], play, f"Round {now.round}", now, clocks)


def pass_hours(fight: Fight, hours: Number) -> None:
    """By the ruleset's `wait` action if it has one, since more than effects may turn on the hour."""

    def play(edit: Edit) -> None:
        _end_awaiting(edit)
        if _WAIT in edit.ruleset.actions:
            actions.perform(edit, _WAIT, {"hours": to_json(hours)})
        else:
            effects.pass_time(edit, int(hours * 3600))

    summary = "An hour passes" if hours == 1 else f"{to_json(hours)} hours pass"
    _step(fight, fight.present, play, summary, fight.timeline().now, {})


def step_back(fight: Fight) -> None:
    encounter = fight.encounter
    step = encounter.steps.filter(number=encounter.step).first()
    if step is None:
        raise Conflict("There is no earlier turn.", "command")
    made = Change.objects.filter(pk__in=step.changes, undone=False, character__deleted=None)
    changes = {change.character_id: change for change in made.filter(character__campaign=fight.campaign)}
    _change(changes, lambda edit: take_back(edit, changes[edit.row.id]), "")
    encounter.round, encounter.turn, encounter.clocks = (step.before[key] for key in ("round", "turn", "clocks"))
    encounter.step -= 1
    step.delete()


def end_turn_effects(fight: Fight, combatants: Iterable[Combatant]) -> None:
    """For those who leave the fight, the turn that an effect waits for will never come."""
    bearers = [each.character_id for each in combatants if _awaiting_a_turn(each.glance().effects)]
    _change(bearers, _end_awaiting, "Out of the fight")


def _step(
    fight: Fight, who: list[Combatant], play: Callable[[Edit], None], summary: str, now: Moment, clocks: Json
) -> None:
    encounter, said = fight.encounter, {}

    def play_and_listen(edit: Edit) -> None:
        play(edit)
        if edit.said:
            said[str(edit.row.id)] = " ".join(edit.said)

    changes = _change([each.character_id for each in who], play_and_listen, summary)
    before = {"round": encounter.round, "turn": encounter.turn, "clocks": encounter.clocks}
    encounter.round, encounter.turn, encounter.clocks = now.round, now.turn, clocks
    encounter.step += 1
    Step.objects.create(encounter=encounter, number=encounter.step, before=before, changes=changes, said=said)


def _change(character_ids: Iterable[UUID], play: Callable[[Edit], None], summary: str) -> list[int]:
    def apply(edits: list[Edit]) -> None:
        for edit in edits:
            edit.summary = summary
            play(edit)

    if not (ids := list(character_ids)):
        return []
    outcomes = writer.change(ids, apply, by=None, command=AUTOMATIC, authorize=lambda edits: None)
    return [outcome.change.pk for outcome in outcomes if outcome.change and outcome.change.patch]


def _timed(character: Json) -> list[Json]:
    return [effect for effect in character.get("effects", ()) if is_timed(effect)]


def _awaiting_a_turn(borne: Iterable[Json]) -> list[Json]:
    return [effect for effect in borne if "until" in effect]


def _end_awaiting(edit: Edit) -> None:
    _end(edit, _awaiting_a_turn(edit.character.get("effects", ())))


def _end(edit: Edit, ended: list[Json]) -> None:
    edit.said += [f"{edit.name_of(effect, 'effect')} ends." for effect in ended]
    effects.remove_effects(edit, ended)


def _triggered(sheet: Sheet) -> list[tuple[str, str]]:
    """The actions that run as this character's turn starts, each with its item's id if it has one."""
    cooling = {effect.get("cooldown") for effect in sheet.character.get("effects", ())}
    carried = [item for item in sheet.scope.things.values() if item["carried"] and item["quantity"]]
    return [
        (key, "" if item is None else item["id"])
        for key, action in sheet.ruleset.actions.items()
        if action.trigger == "turn" and key not in cooling
        for item in (carried if action.kinds else [None])
        if actions.is_offered(sheet, action, item)
    ]


def _perform(edit: Edit, triggered: list[tuple[str, str]]) -> None:
    """An action that cannot be done is passed over, so that no rule can stop the fight."""
    for key, item_id in triggered:
        character, said = deepcopy(edit.character), list(edit.said)
        try:
            actions.perform(edit, key, {}, item_id)
        except Refused as error:
            edit.character, edit.said = character, said
            if (key, item_id) in _triggered(edit.sheet()):
                edit.said.append(error.message)
