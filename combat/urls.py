from django.urls import path

import combat.encounters.watching  # noqa: F401
from combat import at_the_table
from combat.api import attacks as attacks_api
from combat.api import encounters as encounters_api
from combat.api import rolls as rolls_api
from combat.attacking import views as attacks
from combat.encounters import views as encounters
from combat.rolls import views as rolls

urlpatterns = [
    path("rolls/", rolls.recent_rolls, name="recent-rolls"),
    path("campaigns/<uuid:campaign_id>/rolls/", rolls.campaign_rolls, name="rolls"),
    path("campaigns/<uuid:campaign_id>/rolls/recent/", rolls.recent_rolls, name="recent-rolls"),
    path("campaigns/<uuid:campaign_id>/group-roll/", rolls.group_roll, name="group-roll"),
    path("characters/<uuid:character_id>/dice/", rolls.dice_box, name="dice-box"),
    path("characters/<uuid:character_id>/at-the-table/", at_the_table.header, name="at-the-table"),
    path("characters/<uuid:character_id>/revealed/", at_the_table.reveal, name="reveal-numbers"),
    path("characters/<uuid:character_id>/attack/", attacks.attack, name="attack"),
    path("characters/<uuid:character_id>/attack/odds/", attacks.odds, name="attack-odds"),
    path("characters/<uuid:character_id>/attack/compare/", attacks.compare, name="compare-weapons"),
    path("attacks/<int:attack_id>/", attacks.outcome, name="attack-outcome"),
    path("attacks/<int:attack_id>/<slug:decision>/", attacks.decide, name="decide-attack"),
    path("campaigns/<uuid:campaign_id>/encounters/", encounters.encounters, name="encounters"),
    path("encounters/<uuid:encounter_id>/", encounters.encounter, name="encounter"),
    path("encounters/<uuid:encounter_id>/commands/", encounters.command, name="encounter-command"),
    path("encounters/<uuid:encounter_id>/add/", encounters.add_panel, name="add-combatants"),
    path("encounters/<uuid:encounter_id>/more/", encounters.more_panel, name="encounter-menu"),
    path("encounters/<uuid:encounter_id>/delete/", encounters.delete, name="delete-encounter"),
    path("encounters/<uuid:encounter_id>/<uuid:character_id>/", encounters.combatant_panel, name="combatant"),
    *(url for topic in (rolls_api, attacks_api, encounters_api) for url in topic.api.urls),
]
