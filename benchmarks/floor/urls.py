"""The floor: authenticated requests that do nothing, or that write one row. And a way back to a cold roster."""

from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.urls import include, path
from django.utils import timezone
from rest_framework.decorators import api_view

from sheets.campaigns.glances import place_of
from sheets.models import User
from sheets.transactions import writing


def floor(request: HttpRequest) -> HttpResponse:
    if request.method == "POST":
        with writing():
            User.objects.filter(pk=request.user.pk).update(last_login=timezone.now())
    return JsonResponse({})


def forget(request: HttpRequest) -> HttpResponse:
    place_of.cache_clear()
    return JsonResponse({})


urlpatterns = [
    path("floor/forget/", forget),
    path("floor/", floor),
    path("api/v1/floor/", login_not_required(api_view(["GET", "POST"])(floor))),
    path("", include("sheets.site.urls")),
]
