"""Who may listen to what. This is Django's half of a stream: it answers once, and gives its connection back."""

from collections.abc import Callable
from contextlib import suppress
from typing import NamedTuple
from uuid import UUID

from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_GET

from sheets import rights
from sheets.models import User

MOST_TOPICS = 20


class Grant(NamedTuple):
    sees_secrets: bool
    revision: int = 0


def character_grant(user: User, character_id: UUID) -> Grant:
    access = rights.visible(user, character_id)
    return Grant(access.sees_secrets, access.character.revision)


def campaign_grant(user: User, campaign_id: UUID) -> Grant:
    return Grant(rights.membership(user, campaign_id).is_gm)


GRANTS: dict[str, Callable[[User, UUID], Grant]] = {
    "character": character_grant,
    "campaign": campaign_grant,
    "rolls": campaign_grant,
}
"""For each kind of topic, KIND:ID, what a user is granted. It raises Http404 for one who may not listen."""


@require_GET
@never_cache
def grants(request: HttpRequest) -> HttpResponse:
    user, granted = rights.user_of(request), {}
    for topic in request.GET.getlist("topic")[:MOST_TOPICS]:
        kind, _, subject = topic.partition(":")
        with suppress(Http404, ValueError):
            if kind in GRANTS:
                granted[topic] = GRANTS[kind](user, UUID(subject))
    if not granted:
        raise Http404
    return JsonResponse({"user": user.pk, "topics": granted})
