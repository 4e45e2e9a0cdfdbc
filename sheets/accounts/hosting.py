"""What only the host can do with accounts, from the command line."""

from allauth.account.adapter import get_adapter
from django.core.exceptions import ValidationError

from rules.errors import Refused
from sheets.models import SignInLink, Token, User
from sheets.transactions import writing


def add_user(name: str) -> dict[str, str]:
    with writing():
        try:
            User._meta.get_field("username").clean(name, None)
            get_adapter().clean_username(name)
        except ValidationError as error:
            raise Refused(" ".join(error.messages), name) from error
        user = User.objects.create_user(name, is_staff=not User.objects.exists())
        return {"token": Token.issue(user, "From the command line"), "sign_in_url": SignInLink.issue(user)}


def new_link(name: str) -> dict[str, str]:
    user = User.objects.filter(username__iexact=name).first()
    if user is None:
        raise Refused("There is no such account.", name)
    return {"sign_in_url": SignInLink.issue(user)}
