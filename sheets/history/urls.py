from django.urls import path

from sheets.history import views

urlpatterns = [
    path("campaigns/<uuid:campaign_id>/history/", views.campaign_history, name="campaign-history"),
    path("campaigns/<uuid:campaign_id>/history/<int:event_id>/revert/", views.revert_rules, name="revert-rules"),
    path("characters/<uuid:character_id>/history/", views.character_history, name="character-history"),
    path("characters/<uuid:character_id>/history/<int:revision>/", views.past_sheet, name="past-sheet"),
    path("characters/<uuid:character_id>/history/<int:revision>/explain/", views.past_explanation, name="past-explain"),
    path("characters/<uuid:character_id>/history/<int:revision>/revert/", views.revert, name="revert"),
]
