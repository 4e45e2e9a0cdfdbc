"""Who gets what from every URL. `{character}` is the owner's, in the campaign, and closed to the party."""

from typing import NamedTuple

from tests.campaigns.world import Visit

IN = "let in"
"""Any answer from behind the check of rights, which can be a complaint about the input."""
SIGN_IN = "asked to sign in"


class Rights(NamedTuple):
    owner: int | str
    gm: int | str
    fellow: int | str
    stranger: int | str
    visitor: int | str = SIGN_IN


ANYONE = Rights(IN, IN, IN, IN, IN)
ACCOUNTS = Rights(IN, IN, IN, IN)
MEMBERS = Rights(IN, IN, IN, 404)
GMS = Rights(403, IN, 403, 404)
EDITORS = Rights(IN, IN, 404, 404)
GMS_OF_IT = Rights(403, IN, 404, 404)
OWNER = Rights(IN, 403, 404, 404)
OWNER_ALONE = Rights(IN, 404, 404, 404)
GM_ALONE = Rights(404, IN, 404, 404)
OWNER_OR_GM = Rights(IN, IN, 403, 404)
NOBODY = Rights(404, 404, 404, 404, 404)

CHARACTER, CAMPAIGN, ENCOUNTER = "/characters/{character}/", "/campaigns/{campaign}/", "/encounters/{encounter}/"
REST = "/api/v1"
DAMAGE = {"command": "damage", "amount": 1}
AIM = {"weapon": "{item}", "defense": {}}

_ROWS = [
    # Accounts and the site
    (ANYONE, "GET", "/health/"),
    (ANYONE, "GET", "/manifest.webmanifest"),
    (ANYONE, "GET", "/service-worker.js"),
    (ANYONE, "GET POST", "/sign-in/"),
    (ANYONE, "GET POST", "{link}"),
    (ANYONE, "GET POST", "/sign-up/"),
    (ANYONE, "GET POST", "/sign-out/"),
    (ANYONE, "GET", "/account/inactive/"),
    (ACCOUNTS, "GET", "/"),
    (ACCOUNTS, "GET", "/account/"),
    (ACCOUNTS, "POST", "/account/tokens/", {"name": "Bot"}),
    (ACCOUNTS, "POST", "/account/tokens/{token}/revoke/"),
    (ACCOUNTS, "GET", "/account/data/"),
    (ACCOUNTS, "GET POST", "/account/delete/"),
    (ACCOUNTS, "GET POST", "/account/password/"),
    (ACCOUNTS, "GET POST", "/account/password/set/"),
    (OWNER_ALONE, "POST", "/characters/{deleted_character}/restore/"),
    (GM_ALONE, "POST", "/campaigns/{deleted_campaign}/restore/"),
    # A sheet
    (ACCOUNTS, "POST", "/characters/new/", {"ruleset": "srd5", "name": "Tam"}),
    (ACCOUNTS, "GET POST", "/import/"),
    (EDITORS, "GET", CHARACTER),
    (EDITORS, "POST", CHARACTER + "commands/", '{"command": "damage", "amount": 1, "page": {}}'),
    (EDITORS, "POST", CHARACTER + "changes/", '{"revision": 1}'),
    (EDITORS, "POST", CHARACTER + "flush/", "[]"),
    (EDITORS, "GET", CHARACTER + "explain/?key=td"),
    (EDITORS, "GET", CHARACTER + "preview/?command=set_item&item={item}&key=state&value=carried"),
    (EDITORS, "GET", CHARACTER + "menu/"),
    (EDITORS, "GET", CHARACTER + "text/notes/"),
    (EDITORS, "GET", CHARACTER + "items/{item}/"),
    (EDITORS, "GET", CHARACTER + "effects/{effect}/"),
    (EDITORS, "GET", CHARACTER + "actions/rest/"),
    (EDITORS, "GET", CHARACTER + "choose/item/"),
    (EDITORS, "GET", CHARACTER + "choose/level/"),
    (EDITORS, "GET", CHARACTER + "choose/effect/"),
    (EDITORS, "GET", CHARACTER + "choose/option/race/"),
    (EDITORS, "GET", CHARACTER + "export/"),
    (EDITORS, "POST", CHARACTER + "portrait/", {"remove": "yes"}),
    (OWNER, "POST", CHARACTER + "share/"),
    (ANYONE, "GET", "/shared/{share}/"),
    (ANYONE, "GET", "/shared/{share}/explain/?key=td"),
    (NOBODY, "GET", "/shared/withdrawn/"),
    (EDITORS, "POST", CHARACTER + "standing/", {"do": "retire"}),
    (EDITORS, "POST", CHARACTER + "standing/", {"do": "copy"}),
    (EDITORS, "POST", CHARACTER + "standing/", {"do": "leave"}),
    (OWNER, "POST", CHARACTER + "standing/", {"do": "delete"}),
    (OWNER, "POST", CHARACTER + "standing/", {"do": "open"}),
    (GMS_OF_IT, "POST", CHARACTER + "standing/", {"do": "hide"}),
    (OWNER, "GET POST", CHARACTER + "hand-over/", {"user": "{fellow}"}),
    (GMS_OF_IT, "GET POST", CHARACTER + "gm-notes/"),
    (GMS_OF_IT, "GET", CHARACTER + "gm-notes/text/"),
    (GMS_OF_IT, "GET POST", CHARACTER + "items/{item}/secret/"),
    (EDITORS, "GET POST", CHARACTER + "items/{item}/give/", {"to": "{stash}"}),
    (EDITORS, "GET", CHARACTER + "history/"),
    (EDITORS, "GET", CHARACTER + "history/{revision}/"),
    (EDITORS, "GET", CHARACTER + "history/{revision}/explain/?key=td"),
    (EDITORS, "POST", CHARACTER + "history/{revision}/revert/"),
    (EDITORS, "GET", "/live/?topic=character:{character}"),
    # A campaign
    (ACCOUNTS, "GET POST", "/campaigns/new/"),
    (ACCOUNTS, "POST", "/campaigns/example/", {"ruleset": "etherole"}),
    (ANYONE, "GET POST", "/join/{invite}/"),
    (NOBODY, "GET POST", "/join/withdrawn/"),
    (MEMBERS, "GET", CAMPAIGN),
    (MEMBERS, "GET", "/live/?topic=campaign:{campaign}&topic=rolls:{campaign}&topic=encounter:{encounter}"),
    (MEMBERS, "GET", CAMPAIGN + "export/"),
    (MEMBERS, "GET", CAMPAIGN + "history/"),
    (MEMBERS, "GET POST", CAMPAIGN + "add-character/", {"name": "Tam"}),
    (MEMBERS, "GET", CAMPAIGN + "members/"),
    (GMS, "POST", CAMPAIGN + "members/", {"do": "withdraw"}),
    (GMS, "POST", CAMPAIGN + "members/", {"do": "delete"}),
    (GMS, "POST", CAMPAIGN + "members/{fellow}/", {"do": "appoint"}),
    (OWNER_OR_GM, "POST", CAMPAIGN + "members/{owner}/", {"do": "remove"}),
    (GMS, "GET POST", CAMPAIGN + "party/damage/?characters={character}", {"characters": "{character}", "amount": 1}),
    (GMS, "GET POST", CAMPAIGN + "npcs/new/"),
    (GMS, "GET POST", CAMPAIGN + "rename/"),
    (GMS, "GET POST", CAMPAIGN + "secrets/"),
    (MEMBERS, "GET", CAMPAIGN + "stash/"),
    (MEMBERS, "GET", "/characters/{stash}/history/"),
    (MEMBERS, "GET POST", "/characters/{stash}/items/{loot}/give/", {"to": "{character}"}),
    (MEMBERS, "GET POST", CAMPAIGN + "stash/deposit/"),
    (MEMBERS, "GET POST", CAMPAIGN + "give-money/"),
    (GMS, "GET POST", CAMPAIGN + "stash/loot/"),
    (GMS, "GET POST", CAMPAIGN + "stash/money/"),
    (GMS, "GET POST", CAMPAIGN + "stash/share-out/"),
    (GMS, "POST", CAMPAIGN + "stash/items/{loot}/discard/"),
    # Homebrew, house rules and updates
    (MEMBERS, "GET", CAMPAIGN + "homebrew/"),
    (MEMBERS, "GET", CAMPAIGN + "homebrew/export/"),
    (GMS, "GET POST", CAMPAIGN + "homebrew/new/"),
    (GMS, "GET POST", CAMPAIGN + "homebrew/entries/{homebrew}/"),
    (GMS, "POST", CAMPAIGN + "homebrew/remove/", {"ref": "{homebrew}"}),
    (GMS, "POST", CAMPAIGN + "homebrew/import/"),
    (MEMBERS, "GET", CAMPAIGN + "house-rules/"),
    (GMS, "GET POST", CAMPAIGN + "house-rules/value.speed/"),
    (GMS, "GET POST", CAMPAIGN + "update/"),
    (OWNER, "GET POST", CHARACTER + "update/"),
    # Rolls and fights
    (ACCOUNTS, "GET", "/rolls/"),
    (MEMBERS, "GET POST", CAMPAIGN + "rolls/", {"dice": "1d6"}),
    (MEMBERS, "GET", CAMPAIGN + "rolls/recent/"),
    (GMS, "GET POST", CAMPAIGN + "group-roll/"),
    (EDITORS, "GET POST", CHARACTER + "dice/", {"key": "save.dodge"}),
    (EDITORS, "GET", CHARACTER + "at-the-table/"),
    (GMS_OF_IT, "POST", CHARACTER + "revealed/"),
    (EDITORS, "GET POST", CHARACTER + "attack/", {"weapon": "{item}"}),
    (EDITORS, "GET", CHARACTER + "attack/odds/?weapon={item}"),
    (EDITORS, "GET", CHARACTER + "attack/compare/?weapon={item}"),
    (MEMBERS, "GET", "/attacks/{attack}/"),
    (OWNER_OR_GM, "POST", "/attacks/{attack}/apply/"),
    (MEMBERS, "GET", CAMPAIGN + "encounters/"),
    (GMS, "POST", CAMPAIGN + "encounters/", {"name": "Brawl"}),
    (MEMBERS, "GET", ENCOUNTER),
    (GMS, "POST", ENCOUNTER + "commands/", {"command": "end"}),
    (GMS, "GET", ENCOUNTER + "add/"),
    (GMS, "GET", ENCOUNTER + "more/"),
    (GMS, "POST", ENCOUNTER + "delete/"),
    (GMS, "GET", ENCOUNTER + "{character}/"),
    # REST: the account and the rulesets
    (ANYONE, "GET", "/api/"),
    (ANYONE, "GET", REST + "/schema/?format=json"),
    (NOBODY, "GET POST", REST + "/nothing/"),
    (ACCOUNTS, "GET", REST + "/me/"),
    (ACCOUNTS, "GET", REST + "/rulesets/"),
    (ACCOUNTS, "GET", REST + "/rulesets/etherole/"),
    (ACCOUNTS, "GET", REST + "/rulesets/etherole/entries/"),
    (ACCOUNTS, "GET", REST + "/rulesets/etherole/examples/"),
    (ACCOUNTS, "POST", REST + "/compute/"),
    (ACCOUNTS, "POST", REST + "/import/preview/"),
    # REST: a character
    (ACCOUNTS, "GET POST", REST + "/characters/"),
    (ACCOUNTS, "POST", REST + "/characters/import/"),
    (EDITORS, "GET PATCH", REST + CHARACTER, {"retired": True}),
    (OWNER, "PATCH", REST + CHARACTER, {"shared": False}),
    (OWNER, "DELETE", REST + CHARACTER),
    (EDITORS, "GET", REST + CHARACTER + "sheet/?explain=1"),
    (EDITORS, "POST", REST + CHARACTER + "commands/?explain=1", DAMAGE),
    (EDITORS, "POST", REST + CHARACTER + "commands/", {"command": "undo"}),
    (GMS_OF_IT, "POST", REST + CHARACTER + "commands/", {"command": "reveal", "item": "{item}"}),
    (GMS_OF_IT, "POST", REST + CHARACTER + "commands/", {"command": "set_secret", "item": "{item}"}),
    (GMS_OF_IT, "POST", REST + CHARACTER + "commands/", {"command": "set_gm_notes", "value": ""}),
    (GMS, "POST", REST + "/characters/{stash}/commands/", {"command": "add_item", "name": "Gold"}),
    (EDITORS, "POST", REST + CHARACTER + "preview/", {"command": "add_item", "name": "Rope"}),
    (EDITORS, "GET", REST + CHARACTER + "export/"),
    (EDITORS, "GET", REST + CHARACTER + "pdf/"),
    (EDITORS, "GET", REST + CHARACTER + "items/"),
    (EDITORS, "GET", REST + CHARACTER + "inventory/csv/"),
    (EDITORS, "GET PUT DELETE", REST + CHARACTER + "portrait/"),
    (EDITORS, "GET", REST + CHARACTER + "history/"),
    (EDITORS, "GET", REST + CHARACTER + "history/{revision}/?explain=1"),
    (EDITORS, "GET", REST + CHARACTER + "ruleset/"),
    (EDITORS, "GET", REST + CHARACTER + "entries/"),
    (EDITORS, "POST", REST + CHARACTER + "copy/"),
    (EDITORS, "POST", REST + CHARACTER + "leave/"),
    (OWNER, "POST", REST + CHARACTER + "hand-over/", {"user": "{fellow}"}),
    (OWNER_ALONE, "GET", REST + "/characters/{loose}/join-preview/?invite={invite}"),
    (ACCOUNTS, "GET", REST + "/characters/deleted/"),
    (OWNER_ALONE, "POST", REST + "/characters/{deleted_character}/restore/"),
    # REST: a campaign
    (ACCOUNTS, "GET", REST + "/campaigns/deleted/"),
    (GM_ALONE, "POST", REST + "/campaigns/{deleted_campaign}/restore/"),
    (ACCOUNTS, "GET POST", REST + "/campaigns/"),
    (ACCOUNTS, "POST", REST + "/campaigns/example/", {"ruleset": "etherole"}),
    (ACCOUNTS, "POST", REST + "/campaigns/import/"),
    (ACCOUNTS, "POST", REST + "/campaigns/join/", {"invite": "{invite}"}),
    (OWNER_ALONE, "POST", REST + "/campaigns/join/", {"invite": "{invite}", "character": "{loose}"}),
    (MEMBERS, "GET", REST + CAMPAIGN),
    (GMS, "PATCH DELETE", REST + CAMPAIGN, {"name": "Blue Dust"}),
    (MEMBERS, "GET", REST + CAMPAIGN + "roster/"),
    (MEMBERS, "GET", REST + CAMPAIGN + "roster/csv/"),
    (GMS, "GET", REST + CAMPAIGN + "pdf/"),
    (MEMBERS, "GET", REST + CAMPAIGN + "export/"),
    (MEMBERS, "GET", REST + CAMPAIGN + "history/"),
    (MEMBERS, "GET", REST + CAMPAIGN + "entries/"),
    (MEMBERS, "GET", REST + CAMPAIGN + "members/"),
    (GMS, "PATCH", REST + CAMPAIGN + "members/{fellow}/", {"is_gm": True}),
    (OWNER_OR_GM, "DELETE", REST + CAMPAIGN + "members/{owner}/"),
    (GMS, "POST DELETE", REST + CAMPAIGN + "invitation/"),
    (GMS, "GET PUT", REST + CAMPAIGN + "notes/", {"notes": "", "version": "0"}),
    (MEMBERS, "POST", REST + CAMPAIGN + "characters/", {"name": "Tam"}),
    (OWNER_ALONE, "PUT", REST + CAMPAIGN + "characters/{loose}/"),
    (GMS, "POST", REST + CAMPAIGN + "npcs/", {"name": "Guard"}),
    (GMS, "POST", REST + CAMPAIGN + "commands/", {"characters": ["{character}"], "command": DAMAGE}),
    (MEMBERS, "GET", REST + CAMPAIGN + "stash/"),
    (GMS, "POST", REST + CAMPAIGN + "stash/share-out/"),
    # REST: homebrew, house rules and updates
    (MEMBERS, "GET", REST + CAMPAIGN + "homebrew/"),
    (GMS, "POST", REST + CAMPAIGN + "homebrew/"),
    (MEMBERS, "GET", REST + CAMPAIGN + "homebrew/{homebrew}/"),
    (GMS, "PUT DELETE", REST + CAMPAIGN + "homebrew/{homebrew}/", {"name": "Rope"}),
    (GMS, "POST", REST + CAMPAIGN + "homebrew/{homebrew}/preview/", {"name": "Rope"}),
    (MEMBERS, "GET", REST + CAMPAIGN + "house-rules/"),
    (MEMBERS, "GET", REST + CAMPAIGN + "house-rules/value.speed/"),
    (GMS, "PUT DELETE", REST + CAMPAIGN + "house-rules/value.speed/"),
    (GMS, "GET POST", REST + CAMPAIGN + "update/", {"release": "gone"}),
    (OWNER, "GET POST", REST + CHARACTER + "update/", {"release": "gone"}),
    # REST: rolls and fights
    (EDITORS, "POST", REST + CHARACTER + "rolls/", {"key": "save.dodge"}),
    (MEMBERS, "GET POST", REST + CAMPAIGN + "rolls/", {"dice": "1d6"}),
    (GMS, "POST", REST + CAMPAIGN + "group-rolls/", {"key": "save.dodge", "characters": ["{character}"]}),
    (EDITORS, "GET POST", REST + CHARACTER + "attacks/", AIM),
    (EDITORS, "POST", REST + CHARACTER + "odds/", AIM),
    (GMS_OF_IT, "PUT", REST + CHARACTER + "revealed/", {"revealed": True}),
    (MEMBERS, "GET", REST + "/attacks/{attack}/"),
    (OWNER_OR_GM, "POST", REST + "/attacks/{attack}/apply/"),
    (MEMBERS, "POST", REST + "/attacks/{attack}/dismiss/"),
    (GMS, "POST", REST + "/attacks/{attack}/undo/"),
    (MEMBERS, "GET", REST + CAMPAIGN + "encounters/"),
    (GMS, "POST", REST + CAMPAIGN + "encounters/", {"name": "Brawl"}),
    (MEMBERS, "GET", REST + ENCOUNTER),
    (GMS, "DELETE", REST + ENCOUNTER),
    (GMS, "POST", REST + ENCOUNTER + "commands/", {"command": "end"}),
]

TABLE = [(Visit(method, *request), rights) for rights, methods, *request in _ROWS for method in methods.split()]
