from django.urls import include, path

urlpatterns = [
    path("", include("sheets.accounts.urls")),
    path("", include("sheets.pages.urls")),
    path("", include("sheets.characters.urls")),
    path("", include("sheets.campaigns.urls")),
    path("", include("sheets.homebrew.urls")),
    path("", include("sheets.print.urls")),
    path("", include("combat.urls")),
    path("", include("sheets.api.urls")),
]
