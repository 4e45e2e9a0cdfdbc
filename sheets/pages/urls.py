from django.urls import include, path

from sheets.pages import choosing, explanation, home, preview, sheet, things

_of_a_character = [
    path("", sheet.sheet, name="sheet"),
    path("commands/", sheet.command, name="sheet-command"),
    path("changes/", sheet.changes, name="sheet-changes"),
    path("flush/", sheet.flush, name="sheet-flush"),
    path("explain/", explanation.explain, name="sheet-explain"),
    path("preview/", preview.preview, name="sheet-preview"),
    path("menu/", things.menu, name="sheet-menu"),
    path("text/<str:key>/", things.text, name="sheet-text"),
    path("items/<slug:item_id>/", things.item, name="sheet-item"),
    path("effects/<slug:effect_id>/", things.effect, name="sheet-effect"),
    path("actions/<str:action_key>/", things.action, name="sheet-action"),
    path("choose/item/", choosing.items, name="choose-item"),
    path("choose/level/", choosing.levels, name="choose-level"),
    path("choose/effect/", choosing.effects, name="choose-effect"),
    path("choose/option/<str:slot_key>/", choosing.options, name="choose-option"),
]

urlpatterns = [
    path("", home.home, name="home"),
    path("characters/new/", home.new_character, name="new-character"),
    path("characters/<uuid:character_id>/", include(_of_a_character)),
]
