from django.urls import include, path

from sheets.live import topics
from sheets.site import trouble

handler400 = trouble.bad_request
handler403 = trouble.forbidden
handler500 = trouble.server_error

urlpatterns = [
    path("health/", trouble.health, name="health"),
    path("live/", topics.grants, name="live"),
    path("", include("sheets.accounts.urls")),
    path("", include("sheets.pages.urls")),
    path("", include("sheets.characters.urls")),
    path("", include("sheets.campaigns.urls")),
    path("", include("sheets.history.urls")),
    path("", include("sheets.homebrew.urls")),
    path("", include("sheets.print.urls")),
    path("", include("sheets.portraits.urls")),
    path("", include("sheets.offline.urls")),
    path("", include("combat.urls")),
    path("", include("sheets.api.urls")),
]
