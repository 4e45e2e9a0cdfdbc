"""The stash's page, and the dialogs for giving items and money."""

from collections.abc import Iterator
from typing import Any
from uuid import UUID

from django.db.models import Q, QuerySet
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_POST, require_safe

from rules.datatypes import Json
from rules.errors import Refused
from sheets import rights
from sheets.campaigns import giving
from sheets.campaigns.founding import stash_of
from sheets.campaigns.views import dialogs
from sheets.campaigns.views.dialogs import choice, number
from sheets.campaigns.views.pages import page_context
from sheets.characters.items import listed_items
from sheets.commands.registry import read_command
from sheets.formatting import shown, written
from sheets.history import lines
from sheets.models import Character, Member, User
from sheets.presenter import Presenter
from sheets.rights import Access

LEDGER_LINES = 15
_DEEPEST_INDENT = 3


@require_safe
def stash_page(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    user = rights.user_of(request)
    member = rights.membership(user, campaign_id)
    access = Access(stash_of(user, campaign_id), user)
    presenter = Presenter(access)
    context = {
        "stash": access.character,
        "coins": [(coin.name, shown(presenter.sheet, coin.input)) for coin in presenter.sheet.ruleset.about.coins],
        "items": list(_listed(presenter)),
        "page": lines.page_of(lines.of_character(access), size=LEDGER_LINES),
    }
    return render(request, "campaigns/stash.html", page_context(member) | context)


def _listed(presenter: Presenter) -> Iterator[Json]:
    secrets = presenter.document.get("secrets", {})
    for thing, own, depth in listed_items(presenter):
        facts = {"name": thing["name"], "quantity": thing["quantity"], "load": written(thing["load"])}
        yield {**own, **facts, "depth": min(depth, _DEEPEST_INDENT), "secret": secrets.get(own["id"])}


def _at_the_table(member: Member) -> QuerySet[Character]:
    known = member.campaign.characters.filter(retired=False).order_by("-role", "name")
    return known if member.is_gm else known.filter(hidden=False)


def _choices(characters: QuerySet[Character]) -> list[Any]:
    return [(str(pk), name) for pk, name in characters.values_list("pk", "name")]


def _own(member: Member) -> str:
    own = _choices(_at_the_table(member).filter(owner=member.user_id))
    return str(own[0][0]) if own else ""


def _run(user: User, character_id: UUID, command: str, typed: Json) -> HttpResponse:
    """Runs a command from a dialog's fields. A blank one takes the command's default."""
    given = {key: value for key, value in typed.items() if value != ""}
    return dialogs.told(read_command({"command": command, **given}).run(character_id, user))


def give_item(request: HttpRequest, character_id: UUID, item_id: str) -> HttpResponse:
    user = rights.user_of(request)
    access = rights.visible(user, character_id)
    from_stash = access.character.role == Character.Role.STASH
    if not from_stash:
        access.require_edit()
    if access.member is None:
        raise Http404
    stash_of(user, access.member.campaign_id)
    thing = access.character.sheet().scope.things.get(item_id)
    others = _choices(_at_the_table(access.member).exclude(pk=character_id))
    if not others:
        return dialogs.notice(request, "Nobody can take it yet", "Add a character to the roster first.")
    if thing is None and request.method != "POST":
        return dialogs.notice(request, "Too late", "That item is no longer there.")
    fields = {"to": choice("To", others, _own(access.member) if from_stash else None)}
    # A repeated or late request may find less than the dialog showed, and still says how many it meant.
    fields["quantity"] = number("How many", thing["quantity"] or "" if thing else "")
    verb = "Take" if from_stash else "Give"
    return dialogs.dialog(
        request,
        fields,
        lambda typed: _run(user, character_id, "give", {**typed, "item": item_id}),
        title=f"{verb} {thing['name'] if thing else 'the item'}",
        intro="Everything inside goes with it." if thing and thing.contents else "",
        button=verb,
    )


def deposit(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    user = rights.user_of(request)
    member = rights.membership(user, campaign_id)
    held = [
        (character.name, [(f"{character.id} {item['id']}", f"{item['name']} ({item['quantity']})") for item in items])
        for character in _at_the_table(member).filter(owner=user)
        if (items := list(_listed(Presenter(Access(character, user)))))
    ]
    if not held:
        return dialogs.notice(request, "Put an item in", "You have no character here who carries anything.")

    def act(typed: Json) -> HttpResponse:
        character_id, item_id = typed["item"].split()
        return _run(user, UUID(character_id), "give", {**typed, "item": item_id, "to": stash_of(user, campaign_id).id})

    fields = {"item": choice("Item", held), "quantity": number("How many", hint="Blank puts in all of them.")}
    return dialogs.dialog(request, fields, act, title="Put an item in", button="Put in")


def give_money(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    user = rights.user_of(request)
    member = rights.membership(user, campaign_id)
    stash, everyone = stash_of(user, campaign_id), _at_the_table(member)
    purses = everyone if member.is_gm else everyone.filter(Q(owner=user) | Q(pk=stash.pk))
    giver = request.GET.get("from") or _own(member)
    fields = {
        "amount": number("Amount"),
        "key": dialogs.coin_choice(member.campaign.ruleset),
        "from": choice("From", _choices(purses), giver),
        "to": choice("To", _choices(everyone), _own(member) if giver == str(stash.id) else None),
    }

    def act(typed: Json) -> HttpResponse:
        return _run(user, UUID(typed.pop("from")), "give_money", typed)

    return dialogs.dialog(request, fields, act, title="Move money", button="Move")


def add_loot(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    user = rights.user_of(request)
    ruleset = rights.gm_membership(user, campaign_id).campaign.ruleset
    rows = (ruleset.entries[ref] for ref in ruleset.refs["item"].values())
    catalogue = {row.name.casefold(): row for row in rows if not row.data.get("hidden")}

    def act(typed: Json) -> HttpResponse:
        if not typed["name"]:
            raise Refused("Type or choose an item.", "name")
        if row := catalogue.get(typed["name"].casefold()):
            typed |= {"entry": row.key, "name": ""}
        if weight := typed.pop("weight"):
            typed["set"] = {"weight": weight}
        return _run(user, stash_of(user, campaign_id).id, "add_item", typed)

    fields = {
        "name": dialogs.text("Item", hint="From the catalogue, or any name of your own.", list="suggestions"),
        "quantity": number("How many", "1"),
        "weight": number(f"Weight of one, in {ruleset.about.weight_unit}", hint="Blank keeps the catalogue's."),
    }
    suggestions = sorted(row.name for row in catalogue.values())
    return dialogs.dialog(request, fields, act, title="Add loot", button="Add", suggestions=suggestions)


def add_money(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    user = rights.user_of(request)
    ruleset = rights.gm_membership(user, campaign_id).campaign.ruleset
    fields = {"by": dialogs.text("Amount", hint="With a minus, it is taken out."), "key": dialogs.coin_choice(ruleset)}

    def act(typed: Json) -> HttpResponse:
        return _run(user, stash_of(user, campaign_id).id, "adjust", typed)

    return dialogs.dialog(request, fields, act, title="Add money", button="Add")


def share_out(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    user = rights.user_of(request)
    rights.gm_membership(user, campaign_id)

    def act(typed: Json) -> HttpResponse:
        return dialogs.told(giving.share_out(user, campaign_id, typed["request_id"]))

    intro = "Each player's character gets an equal share of each coin. What will not divide stays in the stash."
    return dialogs.dialog(request, {}, act, title="Share out the money", intro=intro, button="Share out")


@require_POST
def discard(request: HttpRequest, campaign_id: UUID, item_id: str) -> HttpResponse:
    user = rights.user_of(request)
    rights.gm_membership(user, campaign_id)
    try:
        return _run(user, stash_of(user, campaign_id).id, "remove_item", {"item": item_id})
    except Refused as error:
        return dialogs.notice(request, "Too late", error.message, 400)
