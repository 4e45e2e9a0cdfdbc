"""The attack panel: aiming, the odds, the roll, and what is done with it."""

from urllib.parse import urlencode
from uuid import UUID

from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_GET, require_http_methods, require_POST

from combat.attacking import applying, chart, resolving
from combat.attacking.aiming import Aim, Attacker
from combat.forms import changed, fields_of, option_fields, refusing
from combat.mechanics.base import Odds, Option
from combat.models import LoggedAttack
from combat.shapes import read
from rules.datatypes import Json
from rules.errors import Refused
from sheets.models import Character
from sheets.rights import user_of

TYPED = "typed"
_DECISIONS = {"apply": applying.apply, "dismiss": applying.dismiss, "undo": applying.undo}


def _as_request(fields: Json) -> Json:
    """The form's `target` and `also`, as the `targets` or `defense` of a request."""
    request = {key: value for key, value in fields.items() if key not in ("target", "also", "defense", "shown")}
    if fields.get("target", TYPED) == TYPED:
        return {**request, "defense": fields.get("defense", {})}
    return {**request, "targets": [fields["target"], *fields.get("also", ())]}


def _aim(fields: Json) -> Aim:
    return read(Aim, {key: value for key, value in _as_request(fields).items() if key in Aim.model_fields})


@require_http_methods(["GET", "POST"])
@refusing
def attack(request: HttpRequest, character_id: UUID) -> HttpResponse:
    if request.method == "POST":
        wish = read(resolving.AttackRoll, _as_request(fields_of(request.POST)))
        shown = resolving.roll_attack(user_of(request), character_id, wish)
        return changed(render(request, "combat/attack_result.html", _outcome(request, shown.id)))
    attacker, fields = Attacker.load(user_of(request), character_id), fields_of(request.GET)
    template = "combat/attack.html#aim" if "shown" in fields else "combat/attack.html"
    return render(request, template, _panel(attacker, fields))


def _panel(attacker: Attacker, fields: Json) -> Json:
    weapon, target = _weapon(attacker, fields.get("weapon", "")), _target(attacker, fields.get("target", ""))
    options = attacker.mechanic.options(attacker.sheet, weapon)
    is_same_weapon = fields.get("shown", weapon) == weapon
    given = _still_offered(options, fields.get("options", {})) if is_same_weapon else {}
    numbers = [] if target else attacker.mechanic.quick_numbers()
    everyone, in_fight = attacker.candidates.values(), attacker.sight.in_fight
    others = [each for each in everyone if each != target and (each.id in in_fight or not in_fight)]
    return {
        "character": attacker.character,
        "weapons": attacker.weapons,
        "weapon": weapon,
        "target": target,
        "groups": {
            "In the fight": [each for each in everyone if each.id in in_fight],
            "Characters": [each for each in everyone if each.id not in in_fight],
        },
        "others": others if attacker.mechanic.SEVERAL_TARGETS else [],
        "also": fields.get("also", []),
        "defense": option_fields("defense", numbers, fields.get("defense", {})),
        "options": option_fields("options", options, given),
        "has_choices": bool(given),
        **_odds(attacker, fields | {"weapon": weapon, "target": str(target.id) if target else TYPED, "options": given}),
    }


def _still_offered(options: list[Option], given: Json) -> Json:
    """The last attack may have used up what it chose, such as a kind of arrow."""
    chosen = (each for each in options if each.key in given)
    return {each.key: given[each.key] for each in chosen if not each.choices or given[each.key] in dict(each.choices)}


def _weapon(attacker: Attacker, wanted: str) -> str:
    if not attacker.weapons:
        raise Refused(f"{attacker.character.name} has nothing to attack with.")
    held = [item["id"] for item in attacker.sheet.scope.collections["held"]]
    return next(key for key in (wanted, *held, *attacker.weapons) if key in attacker.weapons)


def _target(attacker: Attacker, wanted: str) -> Character | None:
    """The one asked for; or else the last one aimed at; or else the first enemy in the fight."""
    if wanted == TYPED:
        return None
    by_id, in_fight = {str(key): each for key, each in attacker.candidates.items()}, attacker.sight.in_fight
    earlier = LoggedAttack.objects.filter(roll__character=attacker.character).order_by("-pk")
    last = [] if wanted in by_id else earlier.values_list("targets", flat=True).first() or []
    enemies = [key for key, each in by_id.items() if each.id in in_fight and each.role != attacker.character.role]
    still_there = [each["id"] for each in last if not enemies or each["id"] in enemies]
    return next((by_id[key] for key in (wanted, *still_there, *enemies) if key in by_id), None)


def _figures(odds: Odds) -> Json:
    return {"hit": chart.percent(odds.any_hit), "mean": f"{odds.mean_damage:.1f}", "drop": chart.percent(odds.drop)}


def _odds(attacker: Attacker, fields: Json) -> Json:
    """The odds, or why there are none. A weapon that is not ready has odds, and a warning."""
    context: Json = {}
    try:
        aimed = attacker.build_for_odds(_aim(fields))
        odds = attacker.mechanic.odds(aimed)
        context = {"odds": _figures(odds), "bars": chart.bars_of(odds.damage)}
        attacker.mechanic.check_ready(aimed)
    except Refused as error:
        context["warning"] = error.message
    except PermissionDenied as error:
        context["no_odds"] = str(error)
    return context


@require_GET
def odds(request: HttpRequest, character_id: UUID) -> HttpResponse:
    attacker = Attacker.load(user_of(request), character_id)
    context = {"character": attacker.character, **_odds(attacker, fields_of(request.GET))}
    return render(request, "combat/odds.html", context)


@require_GET
@refusing
def compare(request: HttpRequest, character_id: UUID) -> HttpResponse:
    attacker, aim = Attacker.load(user_of(request), character_id), _aim(fields_of(request.GET))
    rows = [
        {"name": attacker.weapons[weapon], "aimed": weapon == aim.weapon, **_figures(odds)}
        for weapon, odds in attacker.compare(aim).items()
    ]
    return render(request, "combat/comparison.html", {"rows": rows})


def _outcome(request: HttpRequest, attack_id: int) -> Json:
    sight, logged = resolving.find(user_of(request), attack_id)
    can_repeat = logged.roll.character is not None and sight.access(logged.roll.character).can_edit
    again = {"weapon": logged.weapon} | {f"options.{key}": value for key, value in logged.options.items()}
    if not logged.targets:
        again |= {"target": TYPED} | {f"defense.{key}": value for key, value in logged.defense.items()}
    return {"roll": resolving.show(sight, logged), "logged": logged, "again": can_repeat and urlencode(again)}


@require_GET
def outcome(request: HttpRequest, attack_id: int) -> HttpResponse:
    template = "combat/attack_result.html" + ("#outcome" if "again" in request.GET else "")
    return render(request, template, _outcome(request, attack_id))


@require_POST
@refusing
def decide(request: HttpRequest, attack_id: int, decision: str) -> HttpResponse:
    if decision not in _DECISIONS:
        raise Http404
    _DECISIONS[decision](user_of(request), attack_id)
    return changed()
