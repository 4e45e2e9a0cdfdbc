"""Who may make a campaign, and so invite newcomers to the server."""

from django.conf import settings
from django.core.exceptions import PermissionDenied

from sheets.models import User


def require_campaign_maker(user: User) -> None:
    names = settings.CAMPAIGN_MAKERS
    if names is None or user.is_staff:
        return
    if user.username.lower() not in {name.strip().lower() for name in names}:
        raise PermissionDenied("The host of this server has limited who can make campaigns. Ask them to add you.")
