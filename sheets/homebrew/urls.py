from django.urls import include, path

from sheets.homebrew.views import entries, house_rules, updates

of_a_campaign = [
    path("homebrew/", entries.homebrew, name="homebrew"),
    path("homebrew/new/", entries.new_entry, name="new-homebrew"),
    path("homebrew/remove/", entries.remove, name="remove-homebrew"),
    path("homebrew/export/", entries.export, name="export-homebrew"),
    path("homebrew/import/", entries.import_pack, name="import-homebrew"),
    path("homebrew/entries/<str:ref>/", entries.entry, name="homebrew-entry"),
    path("house-rules/", house_rules.house_rules, name="house-rules"),
    path("house-rules/<str:ref>/", house_rules.house_rule, name="house-rule"),
    path("update/", updates.campaign_update, name="campaign-update"),
]
urlpatterns = [
    path("campaigns/<uuid:campaign_id>/", include(of_a_campaign)),
    path("characters/<uuid:character_id>/update/", updates.character_update, name="character-update"),
]
