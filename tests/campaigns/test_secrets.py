"""Plants secrets, and searches all that a player can fetch for them.

The search starts from the table of URLs, which test_urls.py keeps complete, and follows every link from there.
That a live event holds only a topic and a revision, and is not sent for a secret, is in test_live.py.
"""

import io
import re
import zipfile
from html import unescape

import pytest
from pypdf import PdfReader

from rules.errors import Refused
from sheets.campaigns import npcs, secrets, standing
from sheets.commands.writer import Conflict
from tests.campaigns.helpers import fresh, item_id, url, value, words
from tests.campaigns.url_table import TABLE
from tests.campaigns.world import JSON, Visit, send

MARK = re.compile(r"hushhush[a-z]+", re.IGNORECASE)
LINK = re.compile(r'(?:href|hx-get)="(/(?:characters|campaigns|encounters|attacks|shared|api/v1)/[^"#]*)"')
KEPT = "plot spy name lore label kind loot gift npc npcitem ambusher shown"
"""The secrets that a GM can still read; one more is overwritten."""


@pytest.fixture
def planted(names, clients, gm, owner, campaign, kessa, stash, run):
    """Every secret has a word that begins with “hushhush”. Gives the names for each character that has some."""

    def rest(path, **body):
        answer = clients["gm"].post(f"/api/v1/{path}", body, JSON)
        assert answer.status_code < 300, answer.text
        return answer.json()

    secrets.set_campaign_notes(gm, campaign.id, "hushhushplot", secrets.notes_version(campaign))
    hidden, shown = (npcs.make_npcs(gm, campaign.id, name, copy_of=kessa.id)[0] for name in ("hushhushnpc", "Mayor"))
    standing.hide(gm, shown.id, False)
    standing.open_to_party(gm, shown.id, True)
    standing.open_to_party(owner, kessa.id, True)
    run(shown, "set_gm_notes", gm, value="hushhushshown")
    run(hidden, "add_item", gm, name="hushhushnpcitem")
    run(kessa, "set_gm_notes", gm, value="hushhushformer")
    run(kessa, "set_gm_notes", gm, value="hushhushspy")
    curse = [
        {"target": target, "add": 2, "label": "hushhushlabel", "type": "hushhushkind"}
        for target in ("td", "save.dodge", "this.attack", "this.damage")
    ]
    curse.append({"target": "save.dodge", "add": 1, "only": "hushhushlabel"})
    run(kessa, "set_secret", gm, item="rifle", name="hushhushname", notes="hushhushlore", modifiers=curse)
    run(stash, "set_secret", gm, item=names["loot"], name="hushhushloot")
    run(hidden, "set_secret", gm, item="pack", name="hushhushgift")
    run(hidden, "give", gm, item="pack", to=kessa.id)
    run(hidden, "give", gm, item="armor", to=stash.id)
    run(kessa, "set_item", item="rifle", key="notes", value="Mine")
    run(kessa, "override", key="hp.max", value=100)

    fight = f"encounters/{names['encounter']}/commands/"
    rest(fight, command="add", characters=[str(hidden.id)])
    rest(fight, command="add_quick", name="hushhushambusher", hidden=True)
    rest(f"characters/{hidden.id}/rolls/", key="save.dodge")
    rest(f"campaigns/{campaign.id}/group-rolls/", key="save.dodge", characters=[str(hidden.id), str(kessa.id)])
    ambush = rest(f"characters/{hidden.id}/attacks/", weapon="rifle", targets=[str(kessa.id)])["id"]
    rest(f"attacks/{ambush}/apply/")
    rest(f"characters/{kessa.id}/rolls/", key="item.rifle.attack")
    shot = rest(f"characters/{kessa.id}/attacks/", weapon="rifle", targets=[str(shown.id)])["id"]
    return [
        {**names, "revision": fresh(kessa).revision, "attack": ambush},
        {**names, "character": stash.id, "item": names["loot"], "revision": fresh(stash).revision, "attack": shot},
        {**names, "character": shown.id},
        {**names, "character": hidden.id},
    ]


def text_of(answer):
    content = b"".join(answer) if answer.streaming else answer.content
    if content.startswith(b"%PDF"):
        pdf = PdfReader(io.BytesIO(content))
        return " ".join([str(pdf.metadata), *(page.extract_text() for page in pdf.pages)])
    if content.startswith(b"PK"):
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            content = b" ".join(name.encode() + archive.read(name) for name in archive.namelist())
    return f"{answer.headers} {content.decode(errors='replace')}"


def search(client, planted):
    """Yields each secret that is found, with the request that gave it away."""
    waiting = [visit.naming(names) for names in planted for visit, _ in TABLE]
    for key in ("save.dodge", "item.rifle.attack", "item.rifle.damage"):
        waiting.append(Visit("GET", f"/characters/{planted[0]['character']}/explain/?key={key}"))
    seen, hidden_id = set(), str(planted[-1]["character"])
    for visit in waiting:
        if str(visit) in seen:
            continue
        seen.add(str(visit))
        text = text_of(send(client, visit))
        marks = [mark.lower().removeprefix("hushhush") for mark in MARK.findall(text)]
        marks += ["the hidden NPC's id"] * (hidden_id in text and hidden_id not in str(visit))
        yield from ((mark, f"{visit.method} {visit.path}") for mark in marks)
        waiting += [Visit("GET", unescape(link)) for link in LINK.findall(text)]


def test_the_search_finds_every_secret_for_the_gm(planted, clients):
    missing = {*KEPT.split(), "the hidden NPC's id"}
    for mark, _ in search(clients["gm"], planted):
        if not (missing := missing - {mark}):
            break
    assert not missing


@pytest.mark.parametrize("role", ["owner", "fellow", "stranger", "visitor"])
def test_nobody_else_finds_any(planted, clients, role):
    assert dict(search(clients[role], planted)) == {}


def test_secrets_stay_behind_when_a_character_leaves(planted, clients, campaign, kessa):
    clients["owner"].post(url("standing", kessa), {"do": "leave"})
    assert dict(search(clients["owner"], planted)) == {}
    assert "hushhushname" in fresh(campaign).gm_notes and "hushhushspy" in campaign.gm_notes


def test_a_hidden_effect_counts_as_one_unknown_term_until_it_is_revealed(gm, owner, kessa, run, client_of):
    def last_term():
        term = client_of(owner).get(f"/api/v1/characters/{kessa.id}/sheet/?explain=1").json()["explain"]["td"][-1]
        return term["label"], term["value"]

    typed = {"name": "Warden", "target": "td", "operation": "add", "amount": "2", "revision": kessa.revision}
    assert client_of(gm).post(url("item-secret", kessa, "rifle"), typed).status_code == 204
    assert (value(kessa, "td"), last_term()) == (23, ("Unknown", 2))
    run(kessa, "reveal", gm, item="rifle")
    assert (value(kessa, "td"), last_term()) == (23, ("Warden", 2))


def test_a_secret_that_blocks_an_undo_is_not_named(gm, kessa, run):
    run(kessa, "add_item", name="Ring")
    run(kessa, "set_secret", gm, item=item_id(kessa, "Ring"), name="hushhushname")
    with pytest.raises(Conflict, match=r"A later change depends on it\.$"):
        run(kessa, "undo")


def test_a_refusal_does_not_quote_a_secret_formula(gm, kessa, run):
    curse = {"target": "td", "add": "initiative * 7777", "label": "hushhushlabel"}
    run(kessa, "set_secret", gm, item="rifle", modifiers=[curse])
    with pytest.raises(Refused, match="circle") as refusal:
        run(kessa, "add_effect", name="Loop", modifiers=[{"target": "initiative", "add": "td"}])
    assert not re.search("hushhush|7777|secret", str(refusal.value))


def test_two_gms_who_write_notes_together_lose_nothing(gm, campaign, client_of):
    client, path, version = client_of(gm), url("campaign-secrets", campaign), secrets.notes_version(campaign)
    client.post(path, {"notes": "The butler", "version": version})
    second = client.post(path, {"notes": "The cook", "version": version})
    assert second.status_code == 409 and "The butler" in words(second) and "The cook" in words(second)
    client.post(path, {"notes": "Both", "version": second.context["form"]["version"].value()})
    assert fresh(campaign).gm_notes == "Both"
