from django.urls import include, path

from sheets.campaigns.views import joining, members, roster, secrets, standing, stash

of_a_campaign = [
    path("", roster.roster, name="campaign"),
    path("party/<str:tool_key>/", roster.party_command, name="party-command"),
    path("add-character/", joining.add_character, name="add-character"),
    path("npcs/new/", joining.new_npc, name="new-npc"),
    path("members/", members.members_page, name="members"),
    path("members/<int:user_id>/", members.member_buttons, name="member"),
    path("rename/", members.rename, name="rename-campaign"),
    path("secrets/", secrets.secrets_page, name="campaign-secrets"),
    path("stash/", stash.stash_page, name="stash"),
    path("stash/deposit/", stash.deposit, name="stash-deposit"),
    path("stash/loot/", stash.add_loot, name="stash-loot"),
    path("stash/money/", stash.add_money, name="stash-money"),
    path("stash/share-out/", stash.share_out, name="stash-share-out"),
    path("stash/items/<slug:item_id>/discard/", stash.discard, name="stash-discard"),
    path("give-money/", stash.give_money, name="give-money"),
]
of_a_character = [
    path("standing/", standing.standing_buttons, name="standing"),
    path("gm-notes/", secrets.gm_notes, name="gm-notes"),
    path("gm-notes/text/", secrets.gm_notes_text, name="gm-notes-text"),
    path("hand-over/", standing.hand_over, name="hand-over"),
    path("items/<slug:item_id>/give/", stash.give_item, name="give-item"),
    path("items/<slug:item_id>/secret/", secrets.item_secret, name="item-secret"),
]
urlpatterns = [
    path("join/<slug:invite>/", joining.invitation, name="invitation"),
    path("campaigns/new/", joining.new_campaign, name="new-campaign"),
    path("campaigns/example/", joining.example_campaign, name="example-campaign"),
    path("campaigns/<uuid:campaign_id>/", include(of_a_campaign)),
    path("characters/<uuid:character_id>/", include(of_a_character)),
]
