"""Bearer tokens: who holds one, what it may do, and from where."""

from corsheaders.signals import check_request_enabled
from django.core.cache import cache
from django.dispatch import receiver
from django.http import HttpRequest
from rest_framework.authentication import BaseAuthentication
from rest_framework.exceptions import AuthenticationFailed, PermissionDenied, Throttled
from rest_framework.request import Request

from sheets.models import Token, User
from sheets.models.accounts import digest_of

WRONG_TOKENS = 10
WRONG_TOKEN_SECONDS = 60


class TokenAuthentication(BaseAuthentication):
    def authenticate(self, request: Request) -> tuple[User, Token] | None:
        scheme, _, secret = request.META.get("HTTP_AUTHORIZATION", "").partition(" ")
        if scheme.lower() != "bearer":
            return None
        digest = digest_of(secret.strip())
        for token in Token.objects.select_related("user").filter(digest=digest):
            if token.user.is_active:
                return token.user, token
        _count_wrong_token(request.META.get("REMOTE_ADDR", ""), digest)
        raise AuthenticationFailed("This token is wrong, or has been revoked.")

    def authenticate_header(self, request: Request) -> str:
        return "Bearer"


def _count_wrong_token(address: str, digest: str) -> None:
    """Counts different ones, so that an overlay which polls with a revoked token is still told why it fails."""
    key = f"wrong-tokens:{address}"
    tried = cache.get(key, set())
    if digest not in tried:
        if len(tried) >= WRONG_TOKENS:
            raise Throttled(WRONG_TOKEN_SECONDS, "Too many wrong tokens came from this address.")
        cache.set(key, tried | {digest}, WRONG_TOKEN_SECONDS)


def require_writing(request: Request) -> None:
    if isinstance(request.auth, Token) and request.auth.read_only:
        raise PermissionDenied("This token is read-only.")


@receiver(check_request_enabled)
def carries_token(request: HttpRequest, **_: object) -> bool:
    """Whether another origin may read the answer. With the browser's own sign-in, it never may."""
    if not request.path_info.startswith("/api/"):
        return False
    if request.method == "OPTIONS":
        return "authorization" in request.META.get("HTTP_ACCESS_CONTROL_REQUEST_HEADERS", "").lower()
    return bool(request.META.get("HTTP_AUTHORIZATION", "").lower().startswith("bearer "))
