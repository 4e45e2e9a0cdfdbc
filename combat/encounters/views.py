"""The list of encounters, the tracker, and the GM's panels."""

from uuid import UUID, uuid4

from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_GET, require_http_methods, require_POST
from django_htmx.http import trigger_client_event

from combat.attacks import mechanic_of
from combat.encounters import commands
from combat.encounters.fight import Fight, encounters_for
from combat.encounters.lineup import own_rolls
from combat.encounters.tracker import tracker_of
from combat.forms import changed, fields_of, option_fields, refusing
from combat.rolls.log import latest
from combat.shapes import read
from rules.datatypes import Json
from rules.errors import Refused
from rules.ruleset import Ruleset
from sheets import rights
from sheets.formatting import titled
from sheets.pages.macros import macro
from sheets.rights import user_of
from sheets.typed import read_number


@require_http_methods(["GET", "POST"])
def encounters(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    member, problem = rights.membership(user_of(request), campaign_id), ""
    if request.method == "POST":
        try:
            new = read(commands.NewEncounter, {"name": "", "party": False, **fields_of(request.POST)})
            return redirect(commands.create(user_of(request), campaign_id, new))
        except Refused as error:
            problem = error.message
    context = {"campaign": member.campaign, "member": member, "encounters": encounters_for(member)}
    template = "combat/encounters.html" + ("#list" if request.headers.get("HX-Request") else "")
    return render(
        request, template, {**context, "problem": problem, "request_id": uuid4()}, status=400 if problem else 200
    )


@require_GET
def encounter(request: HttpRequest, encounter_id: UUID) -> HttpResponse:
    fight = Fight.load(user_of(request), encounter_id)
    tracker, ruleset = tracker_of(fight), fight.ruleset
    defense = ruleset.values.get(ruleset.about.defense)
    defense_name = defense and titled(defense, None, short=True)
    directs, attacks = fight.sight.is_gm and not tracker.ended, bool(ruleset.about.mechanic) and not tracker.ended
    context = {
        "campaign": fight.campaign,
        "member": fight.sight.member,
        "tracker": tracker,
        "current": next((each for each in tracker.combatants if each.current), None),
        "my_turn": fight.is_my_turn,
        "directs": directs,
        "fighters": macro("combat/fighters:fighters")(tracker, directs, attacks, defense_name),
    }
    if request.headers.get("HX-Request"):
        return render(request, "combat/tracker.html", context)
    return render(request, "combat/encounter.html", context | latest(fight.sight))


@require_POST
@refusing
def command(request: HttpRequest, encounter_id: UUID) -> HttpResponse:
    fields = fields_of(request.POST)
    if modifier := fields.pop("modifier", None):
        if "target" not in modifier:
            raise Refused("Choose what the effect changes.", "modifier.target")
        fields["modifiers"] = [
            {"target": modifier["target"], "add": read_number(modifier.get("add", ""), "modifier.add")}
        ]
    commands.read_command(fields).run(encounter_id, user_of(request))
    return trigger_client_event(changed(), "close-panel")


@require_POST
def delete(request: HttpRequest, encounter_id: UUID) -> HttpResponse:
    return redirect("encounters", commands.delete(user_of(request), encounter_id).campaign_id)


def _directed(request: HttpRequest, encounter_id: UUID) -> Fight:
    fight = Fight.load(user_of(request), encounter_id)
    if not fight.sight.is_gm:
        raise PermissionDenied("Only a GM can do that.")
    return fight


@require_GET
def add_panel(request: HttpRequest, encounter_id: UUID) -> HttpResponse:
    fight = _directed(request, encounter_id)
    ruleset, present = fight.ruleset, {each.character_id for each in fight.present}
    characters = list(fight.sight.characters().filter(retired=False).defer("document", "touched").order_by("name"))
    context = {
        "encounter": fight.encounter,
        "characters": characters,
        "own_rolls": own_rolls(ruleset),
        "absent": [each for each in characters if each.id not in present],
        "numbers": option_fields("numbers", mechanic_of(ruleset).quick_numbers(), {}) if ruleset.about.mechanic else [],
    }
    return render(request, "combat/add_combatants.html", context)


@require_GET
def more_panel(request: HttpRequest, encounter_id: UUID) -> HttpResponse:
    return render(request, "combat/encounter_menu.html", {"encounter": _directed(request, encounter_id).encounter})


@require_GET
def combatant_panel(request: HttpRequest, encounter_id: UUID, character_id: UUID) -> HttpResponse:
    fight = _directed(request, encounter_id)
    tracker = tracker_of(fight)
    for fighter in tracker.combatants:
        if fighter.id == character_id:
            context = {"tracker": tracker, "fighter": fighter, **_effect_choices(fight.ruleset)}
            return render(request, "combat/combatant.html", context)
    raise Http404


def _effect_choices(ruleset: Ruleset) -> Json:
    rows = {key: ruleset.entries[ref] for key, ref in ruleset.refs["effect"].items()}
    kinds = set(ruleset.kinds_in_role("effect"))
    main = {ruleset.about.defense, *ruleset.about.headline} - {"hp.current"}
    values = [each for each in ruleset.values.values() if each.type == "number" and (each.roll or each.key in main)]
    return {
        "entries": sorted((row.name, key) for key, row in rows.items() if not row.definition.hidden),
        "effect_fields": [
            each for each in ruleset.fields.values() if kinds & set(each.kinds) and each.type in ("number", "dice")
        ],
        "values": sorted((each.name, each.key) for each in values if not each.needs),
    }
