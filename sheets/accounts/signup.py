"""Who may make an account: the holder of the first link, someone with an invitation, or anyone if the host says so."""

import logging
from typing import Any

from allauth.account.adapter import DefaultAccountAdapter
from django.conf import settings
from django.http import HttpRequest

from sheets.models import Campaign, SignInLink, User

FIRST_LINK = "first_link"
INVITE = "invite"
"""The session keys under which a visitor's link waits while they sign up."""
log = logging.getLogger(__name__)


def holds_first_link(request: HttpRequest) -> bool:
    return SignInLink.matching(request.session.get(FIRST_LINK, "")).filter(user=None).exists()


class Adapter(DefaultAccountAdapter):  # type: ignore[misc]
    def is_open_for_signup(self, request: HttpRequest) -> bool:
        if not User.objects.exists():
            return holds_first_link(request)
        return settings.SIGNUP_OPEN or Campaign.objects.filter(invite=request.session.get(INVITE, "")).exists()

    def save_user(self, request: HttpRequest, user: User, form: Any, commit: bool = True) -> Any:
        user.is_staff = not User.objects.exists()
        SignInLink.objects.filter(user=None).delete()
        request.session.pop(FIRST_LINK, None)
        super().save_user(request, user, form, commit)
        log.info("Made the account %s, from %s", user, self.get_client_ip(request))
        return user

    def authentication_failed(self, request: HttpRequest, **credentials: Any) -> None:
        # Without the name, since people type their password there.
        log.warning("A sign-in failed, from %s", self.get_client_ip(request))

    def add_message(
        self, request: HttpRequest, level: int, message_template: str = "", *args: Any, **kwargs: Any
    ) -> None:
        if not message_template.endswith(("logged_in.txt", "logged_out.txt")):  # The page itself shows that.
            super().add_message(request, level, message_template, *args, **kwargs)
