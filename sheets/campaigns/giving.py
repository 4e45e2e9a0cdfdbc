"""Items and money changing hands. Both sides are locked and changed together, so nothing is doubled or lost."""

from copy import deepcopy
from typing import Annotated, Literal
from uuid import UUID

from django.http import Http404
from pydantic import Field

from rules.datatypes import Json, check_stored, from_json, to_text
from rules.errors import Refused
from rules.numbers import Number
from rules.play import inventory
from rules.ruleset import Ruleset
from rules.schema.base import Id, Key
from rules.schema.layout import Coin
from sheets import rights
from sheets.campaigns.founding import stash_of
from sheets.campaigns.releases import release_holding
from sheets.commands import writer
from sheets.commands.base import Amount, Command, Quantity
from sheets.commands.items import counted
from sheets.commands.registry import register
from sheets.commands.writer import Edit, Outcome
from sheets.models import Character, User


def _authorize(edits: list[Edit]) -> None:
    """Any member can take from the stash. The receivers need not agree, but must be at the same table."""
    giver, *receivers = edits
    if giver.row.role != Character.Role.STASH or giver.access.member is None:
        giver.access.require_edit()
    if not receivers or giver.access.member is None:
        raise Refused("Choose someone else in the same campaign.", "to")
    for receiver in receivers:
        if receiver.row.campaign_id != giver.row.campaign_id or (receiver.row.hidden and not giver.access.is_gm):
            raise Http404


def _known_as(edit: Edit) -> str:
    """Players read these words, so they never name a hidden NPC."""
    return "the stash" if edit.row.role == Character.Role.STASH else "someone" if edit.row.hidden else edit.row.name


class _Gift(Command):
    to: UUID
    """Another character of the campaign, or its stash."""

    def hand_over(self, giver: Edit, receiver: Edit) -> str:
        raise NotImplementedError

    def run(self, character_id: UUID, by: User) -> Outcome:
        def apply(edits: list[Edit]) -> None:
            giver, receiver = edits
            gift = self.hand_over(giver, receiver)
            giver.summary = f"Gave {gift} to {_known_as(receiver)}"
            receiver.summary = f"Received {gift} from {_known_as(giver)}"

        ids = [character_id, self.to]
        return writer.change(ids, apply, by=by, command=self.command, request_id=self.request_id, authorize=_authorize)[
            0
        ]


@register
class Give(_Gift):
    """Gives an item, with all that is inside it. Any member can run this on the campaign's stash."""

    command: Literal["give"]
    item: Id
    quantity: Quantity | None = None
    """By default, the whole stack."""

    def hand_over(self, giver: Edit, receiver: Edit) -> str:
        item = giver.item(self.item)
        have = item.get("quantity", 1)
        quantity = self.quantity or have
        # Some of a stack goes without its contents, which stay in the rest.
        contents = _contents(giver, item) if quantity == have else []
        parcel = _parcel(giver, [item, *contents], receiver)
        for content in contents:
            inventory.remove(giver, content)
        inventory.remove(giver, item, quantity)
        inventory.set_quantity(parcel["items"][0], quantity)
        if receiver.release != giver.release:
            receiver.move_to(release_holding(parcel, giver.ruleset, receiver.release))
        _unpack(receiver, parcel)
        return counted(quantity, giver.name_of(item)) + (" and its contents" if contents else "")


def _contents(edit: Edit, container: Json) -> list[Json]:
    inside = [item for item in edit.listed("items") if item.get("inside") == container["id"]]
    return [each for item in inside for each in (item, *_contents(edit, item))]


def _parcel(giver: Edit, items: list[Json], receiver: Edit) -> Json:
    """Copies of the items under new ids, with their secrets and overrides. The first holds the others."""
    ids = {item["id"]: receiver.new_id() for item in items}
    outer, *inner = ({**item, "id": ids[item["id"]]} for item in items)
    outer = {key: value for key, value in outer.items() if key not in ("state", "hands", "inside")}
    overrides = {
        f"item.{new}.{key.split('.', 2)[2]}": override
        for old, new in ids.items()
        for key, override in giver.character.get("overrides", {}).items()
        if key.startswith(f"item.{old}.")
    }
    secrets = {ids[old]: secret for old, secret in giver.character.get("secrets", {}).items() if old in ids}
    items = [outer, *({**item, "inside": ids[item["inside"]]} for item in inner)]
    return deepcopy({"items": items, "secrets": secrets, "overrides": overrides})


def _unpack(receiver: Edit, parcel: Json) -> None:
    gift, *contents = parcel["items"]
    stacks = [item for item in receiver.listed("items") if inventory.can_merge(gift, item)]
    receiver.listed("items").extend(parcel["items"])
    for group in ("secrets", "overrides"):
        receiver.character.setdefault(group, {}).update(parcel[group])
    if not stacks or contents or parcel["overrides"] or receiver.sheet().scope.things[gift["id"]]["container"]:
        return
    secrets = receiver.character["secrets"]
    for stack in stacks:
        if stack.get("state", "carried") == "carried" and secrets.get(stack["id"]) == secrets.get(gift["id"]):
            inventory.merge(receiver, gift, stack)
            return


def _coin(ruleset: Ruleset, key: str) -> Coin:
    for coin in ruleset.about.coins:
        if coin.input == key:
            return coin
    raise Refused("Only money can be given.", "key")


def _pay(giver: Edit, receiver: Edit, coin: Coin, amount: Number) -> str:
    if (has := giver.input(coin.input)) < amount:
        raise Refused(f"{giver.row.name} has only {to_text(has)} {coin.name}.", "amount")
    try:
        giver.adjust(coin.input, -amount)
        receiver.adjust(coin.input, amount)
    except Refused as error:
        raise Refused(error.message, "amount") from error
    return f"{to_text(amount)} {coin.name}"


@register
class GiveMoney(_Gift):
    """Gives some of one kind of coin. Any member can run this on the campaign's stash."""

    command: Literal["give_money"]
    key: Key
    """The coin's input, such as `money.gp`."""
    amount: Annotated[Amount, Field(gt=0)]

    def hand_over(self, giver: Edit, receiver: Edit) -> str:
        check_stored(self.amount, "number", "amount")
        return _pay(giver, receiver, _coin(giver.ruleset, self.key), from_json(self.amount, "number"))


def share_out(user: User, campaign_id: UUID, request_id: UUID | None = None) -> Outcome:
    """Divides the stash's money evenly among the players' characters. What will not divide stays."""
    campaign = rights.gm_membership(user, campaign_id).campaign
    party = list(campaign.characters.filter(role=Character.Role.PLAYER, retired=False).values_list("pk", flat=True))
    if not party:
        raise Refused("There is nobody to share it among yet.")

    def apply(edits: list[Edit]) -> None:
        stash, *receivers = edits
        shares = [(coin, stash.input(coin.input) // len(receivers)) for coin in stash.ruleset.about.coins]
        for receiver in receivers:
            share = ", ".join(_pay(stash, receiver, coin, amount) for coin, amount in shares if amount > 0)
            receiver.summary = f"Received a share of {share} from the stash"
        if not share:
            raise Refused("There is too little to give everyone a coin.")
        stash.summary = f"Shared out {share} each to {', '.join(sorted(edit.row.name for edit in receivers))}"

    ids = [stash_of(user, campaign_id).id, *party]
    return writer.change(ids, apply, by=user, command="share_out", request_id=request_id, authorize=_authorize)[0]
