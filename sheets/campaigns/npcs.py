"""The GMs' own characters. They have no owner, and start hidden."""

from uuid import UUID

from django.db.models import Q, QuerySet

from rules.errors import Refused
from sheets.campaigns.founding import checked_name
from sheets.campaigns.joining import id_for, make_in, starting_document
from sheets.campaigns.records import as_member
from sheets.models import Character, Member, User
from sheets.portraits.store import copy_portrait
from sheets.presenter import Presenter
from sheets.rights import Access

MOST_AT_ONCE = 20


def originals(gm: Member) -> QuerySet[Character]:
    """What a GM can copy: the campaign's characters, and their own of the same ruleset."""
    own = Q(owner=gm.user_id, release__ruleset=gm.campaign.ruleset.key)
    characters = Character.objects.filter(own | Q(campaign=gm.campaign_id))
    return characters.exclude(role=Character.Role.STASH).order_by("name")


def make_npcs(
    user: User,
    campaign_id: UUID,
    name: str = "",
    *,
    example: str = "",
    copy_of: UUID | None = None,
    count: int = 1,
    hidden: bool = True,
    request_id: UUID | None = None,
) -> list[Character]:
    """Blank, or after an example or another character. Several are numbered."""
    with as_member(user, campaign_id, gm=True) as gm:
        if not 1 <= count <= MOST_AT_ONCE:
            raise Refused(f"Make from 1 to {MOST_AT_ONCE} at a time.", "count")
        if copy_of is None:
            original, document, source = None, starting_document(gm.campaign, name, example), ""
        elif original := originals(gm).filter(pk=copy_of).first():
            document, source = Presenter(Access(original, user)).document, original.release_id
        else:
            raise Refused("That character is no longer there.", "copy_of")
        name = name.strip() or document["name"]
        names = [name] if count == 1 else [f"{name} {number}" for number in range(1, count + 1)]
        fields = {"owner": None, "role": Character.Role.NPC, "hidden": hidden}
        ids = {id_for(user, campaign_id, request_id, checked_name(name)): name for name in names}
        if made := list(Character.with_deleted.filter(pk__in=ids).order_by("created")):
            return made
        for pk, name in ids.items():
            made.append(make_in(gm.campaign, {**document, "name": name}, user, source, id=pk, **fields))
            if original:
                copy_portrait(original, made[-1])
    return made
