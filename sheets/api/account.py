from rest_framework.request import Request

from sheets.api.router import Router, Shape
from sheets.models import Token
from sheets.rights import user_of

api = Router("Account")


class Account(Shape):
    id: int
    name: str
    read_only: bool
    """Whether the token of this request can only read."""


@api.get("me/", Account)
def me(request: Request) -> dict[str, object]:
    """The caller's account."""
    user = user_of(request)
    read_only = isinstance(request.auth, Token) and request.auth.read_only
    return {"id": user.pk, "name": user.username, "read_only": read_only}
