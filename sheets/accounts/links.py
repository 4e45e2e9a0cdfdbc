"""The page behind a one-time link. Only its button uses the link up, since chat programs fetch links."""

from django.contrib.auth import login
from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache

from sheets.accounts.signup import FIRST_LINK
from sheets.models import SignInLink, User


@never_cache
@login_not_required
def sign_in_link(request: HttpRequest, secret: str) -> HttpResponse:
    link = SignInLink.matching(secret).select_related("user").first()
    if link and link.user is None and not User.objects.exists():
        request.session[FIRST_LINK] = secret
        return redirect("account_signup")
    if link and link.user:
        if request.method != "POST":
            return render(request, "account/link.html", {"account": link.user})
        if SignInLink.matching(secret).delete()[0]:
            if link.user.has_usable_password():  # They have forgotten it, and changing it would ask for it.
                link.user.set_unusable_password()
                link.user.save(update_fields=["password"])
            login(request, link.user)
            return redirect("home")
    return render(request, "account/link.html", status=404)
