from django.http import HttpResponse
from django.urls import path

from sheets.live import topics

urlpatterns = [
    path("live/", topics.grants, name="live"),
    *(
        path(f"campaigns/<uuid:campaign_id>/{tail}", lambda request, campaign_id: HttpResponse("soon"), name=name)
        for tail, name in [
            ("", "campaign"),
            ("stash/", "stash"),
            ("secrets/", "campaign-secrets"),
            ("history/", "campaign-history"),
            ("members/", "members"),
        ]
    ),
    path(
        "characters/<uuid:character_id>/history/",
        lambda request, character_id: HttpResponse("soon"),
        name="character-history",
    ),
    path("join/<slug:invite>/", lambda request, invite: HttpResponse("soon"), name="invitation"),
]
