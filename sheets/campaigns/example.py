"""A campaign to look around in, made from a ruleset's example characters."""

from sheets.campaigns import founding, joining, npcs
from sheets.campaigns.secrets import SetSecret, notes_version, set_campaign_notes
from sheets.commands.items import AddItem
from sheets.commands.numbers import Adjust, Damage
from sheets.models import Campaign, User
from sheets.transactions import writing

NOTES = """Only GMs can read this page. Some things to try:

- On the Roster, tick two characters and deal damage. Keep a sheet open beside it, and watch it follow.
- The stranger is a hidden NPC. Players learn of them only when you say so.
- The ring in the Stash is more than it seems. Give it to someone, then reveal it.
- Members has the link and the QR code for your players.
"""


def make_example_campaign(user: User, ruleset: str) -> Campaign:
    with writing():
        campaign = founding.create(user, "Example campaign", ruleset)
        set_campaign_notes(user, campaign.id, NOTES, notes_version(campaign))
        examples = [example.key for example in joining.examples_of(ruleset)]
        party = [joining.make_character(user, campaign.id, example=key) for key in examples]
        npcs.make_npcs(user, campaign.id, "The stranger", example=examples[-1] if examples else "")
        if party:
            Damage(command="damage", amount=3).run(party[0].id, user)

        stash = founding.stash_of(user, campaign.id)
        for coin in [coin for coin in campaign.ruleset.about.coins if coin.change][:1]:
            Adjust(command="adjust", key=coin.input, by=120).run(stash.id, user)
        ring = AddItem(command="add_item", name="Tarnished ring").run(stash.id, user).sheet.character["items"][0]
        notes = "The stranger lost it, and has been following the party ever since."
        SetSecret(command="set_secret", item=ring["id"], name="The stranger's signet", notes=notes).run(stash.id, user)
    return campaign
