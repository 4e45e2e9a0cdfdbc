from django.urls import path

from sheets.characters import sharing, views

urlpatterns = [
    path("import/", views.import_page, name="import"),
    path("characters/<uuid:character_id>/export/", views.export_character, name="character-export"),
    path("campaigns/<uuid:campaign_id>/export/", views.export_campaign, name="campaign-export"),
    path("characters/<uuid:character_id>/share/", sharing.share, name="share"),
    path("shared/<slug:secret>/", sharing.shared_sheet, name="shared-sheet"),
    path("shared/<slug:secret>/explain/", sharing.shared_explanation, name="shared-explanation"),
]
