from django.contrib.auth.decorators import login_not_required
from django.urls import path, re_path
from django.views.decorators.csrf import csrf_exempt
from drf_spectacular.views import SpectacularAPIView, SpectacularSwaggerSplitView

from sheets.api import (
    account,
    campaigns,
    characters,
    choices,
    deleted,
    errors,
    history,
    homebrew,
    house_rules,
    inventory,
    members,
    party,
    portraits,
    previews,
    rulesets,
    standing,
    updates,
)
from sheets.api.openapi import CachedGenerator

_TOPICS = (
    *(account, deleted, characters, choices, standing, inventory, history, portraits, previews),
    *(campaigns, members, party, homebrew, house_rules, updates, rulesets),
)

urlpatterns = [
    *(url for topic in _TOPICS for url in topic.api.urls),
    path("api/v1/schema/", SpectacularAPIView.as_view(generator_class=CachedGenerator), name="schema"),
    path("api/", SpectacularSwaggerSplitView.as_view(template_name="api/reference.html"), name="api-reference"),
    re_path(r"^api/v1/", csrf_exempt(login_not_required(errors.no_such_path))),
]
