"""The panels' forms, sent back as a browser would, with every example character of every ruleset."""

import json
import re
from html import unescape
from html.parser import HTMLParser

import pytest

from combat.models import LoggedAttack, LoggedRoll
from rules.releases import newest_release
from sheets.commands import writer
from sheets.models import Campaign, Character, Example, Member

RULESETS = ["source-code-lite", "novence-eternal", "etherole", "brilliance-and-shadow", "srd5"]


class Form(HTMLParser):
    """What a page's fields would send if left alone, and what each select offers."""

    def __init__(self, response):
        super().__init__()
        assert response.status_code == 200, response.text
        self.sent, self.offered = {}, {}
        self.feed(response.text)

    def handle_starttag(self, tag, attributes):
        given = dict(attributes)
        if tag == "select":
            self.select = given["name"]
        elif tag == "option":
            self.offered.setdefault(self.select, []).append(given["value"])
            if "selected" in given or self.select not in self.sent:
                self.sent[self.select] = given["value"]
        elif tag == "input" and (given.get("type") != "checkbox" or "checked" in given):
            self.sent[given["name"]] = given.get("value", "")


def problem(response):
    assert response.status_code == 400
    return json.loads(response["HX-Trigger"])["problem"]


@pytest.fixture(params=RULESETS)
def party(request, gm):
    release = newest_release(request.param)
    campaign = Campaign.objects.create(name="Trial", founder=gm, release_id=release)
    Member.objects.create(campaign=campaign, user=gm, is_gm=True)
    examples = Example.objects.filter(ruleset=request.param)
    return [writer.create(each.document, release, gm, campaign=campaign) for each in examples]


def test_every_weapon_of_every_example_is_aimed_rolled_applied_and_undone(client_of, gm, party):
    client = client_of(gm)
    for attacker, target in zip(party, party[1:] + party[:1], strict=True):
        path = f"/characters/{attacker.id}/attack/"
        for weapon in Form(client.get(path)).offered["weapon"]:
            for aimed_at in ("typed", target.id):
                panel = client.get(path, {"weapon": weapon, "target": aimed_at})
                sent, is_ready = Form(panel).sent, "notice warning" not in panel.text
                assert not is_ready or "Mean damage" in client.get(f"{path}odds/", sent).text
                assert not is_ready or "Chosen" in client.get(f"{path}compare/", sent).text
                assert client.post(path, sent).status_code == (200 if is_ready else 400)
    attacks = [each for each in LoggedAttack.objects.all() if each.state == "proposed"]
    assert attacks
    for attack in attacks:
        for decision in ("apply", "undo"):
            answer = client.post(f"/attacks/{attack.pk}/{decision}/")
            assert answer.status_code == 204, answer.text
    for character in party:
        before = character.document
        character.refresh_from_db()
        assert character.document == before


def test_whatever_the_dice_box_offers_rolls(client_of, gm, party):
    client, path = client_of(gm), f"/characters/{party[0].id}/dice/"
    keys = Form(client.get(path)).offered["key"][1:]
    for key in keys:
        assert client.post(path, {"key": key, "edge": "advantage", "bonus": "1"}).status_code == 200, key
    assert LoggedRoll.objects.count() == len(keys) > 5


def test_every_condition_can_be_borne_through_a_round(client_of, gm, party):
    client = client_of(gm)
    path = client.post(f"/campaigns/{party[0].campaign_id}/encounters/", {"name": "Trial", "party": "true"}).url

    def command(name, **fields):
        answer = client.post(f"{path}commands/", {**fields, "command": name})
        assert answer.status_code == 204, answer.text

    numbers = {key: value for key, value in Form(client.get(f"{path}add/")).sent.items() if key.startswith("numbers.")}
    assert client.post(f"{path}commands/", {**numbers, "command": "add_quick", "name": "Dog"}).status_code == 204
    command("next")
    for entry in Form(client.get(f"{path}{party[0].id}/")).offered["entry"][1:]:
        command("add_effect", combatant=party[0].id, entry=entry, rounds="1")
    for _ in range(len(party) + 1):
        command("next")
    page = client.get(path).text
    assert "Round 2" in page and "Dog" in page


def test_a_quick_npc_attacks_with_its_own_numbers(client_of, gm, party):
    client = client_of(gm)
    path = client.post(f"/campaigns/{party[0].campaign_id}/encounters/", {"name": "Trial"}).url
    rolls_damage = "damage" in Form(client.get(f"{path}add/")).sent
    dog = {"command": "add_quick", "name": "Dog", "attack": "17", "damage": "3d12 + 1" if rolls_damage else ""}
    assert client.post(f"{path}commands/", dog).status_code == 204
    attack = {"weapon": "unarmed", "target": "typed"} | ({"faces": "10 2 3 4"} if rolls_damage else {})
    assert client.post(f"/characters/{Character.objects.get(name='Dog').id}/attack/", attack).status_code == 200
    logged = LoggedAttack.objects.get()
    assert "17" in " ".join(logged.steps)
    assert not rolls_damage or logged.roll.result["total"] == 10


def test_a_refusal_names_its_field_and_replaces_nothing(client_of, owner, kessa):
    client, path = client_of(owner), f"/characters/{kessa.id}/dice/"
    refused = client.post(path, {"dice": "1000000d6"})
    assert (problem(refused)["field"], refused["HX-Reswap"]) == ("dice", "none")
    assert problem(client.post(path, {"dice": "2d6", "faces": "3"}))["asks"]


def test_the_attack_panel_gives_a_player_no_odds_against_an_npc(client_of, owner, kessa, raider):
    client, path = client_of(owner), f"/characters/{kessa.id}/attack/"
    aim = {"weapon": "rifle", "target": raider.id}
    for page in (path, f"{path}odds/"):
        text = client.get(page, aim).text
        assert "has not revealed" in text and "Mean damage" not in text
    assert client.get(f"{path}compare/", aim).status_code == 403
    assert "TD 18" not in client.post(path, aim).text


def test_attacking_again_keeps_the_options_until_the_weapon_changes(client_of, owner, kessa):
    client, path = client_of(owner), f"/characters/{kessa.id}/attack/"
    result = client.post(path, {"weapon": "rifle", "options.cover": "half", "options.blind_fire": "True"}).text
    sent = Form(client.get(unescape(re.search(r'id="attack-again".*?hx-get="(.*?)"', result)[1]))).sent
    assert (sent["options.cover"], sent["options.blind_fire"]) == ("half", "True")
    assert Form(client.get(path, sent | {"weapon": "unarmed"})).sent["options.cover"] == "none"


def test_attacking_again_keeps_a_typed_defense_even_in_a_fight(client_of, gm, owner, campaign, kessa, raider):
    fight = {"name": "Ambush", "party": "true"}
    path = client_of(gm).post(f"/campaigns/{campaign.id}/encounters/", fight).url
    client_of(gm).post(f"{path}commands/", {"command": "add", "characters": [raider.id]})
    client_of(gm).post(f"{path}commands/", {"command": "roll_initiative"})
    client_of(gm).post(f"{path}commands/", {"command": "next"})
    client, path = client_of(owner), f"/characters/{kessa.id}/attack/"
    assert Form(client.get(path)).sent["target"] == str(raider.id)
    result = client.post(path, {"weapon": "rifle", "target": "typed", "defense.td.base": "23"}).text
    sent = Form(client.get(unescape(re.search(r'id="attack-again".*?hx-get="(.*?)"', result)[1]))).sent
    assert (sent["target"], sent["defense.td.base"]) == ("typed", "23")


def test_the_gms_panels_are_closed_to_players(client_of, gm, owner, campaign, kessa):
    path = client_of(gm).post(f"/campaigns/{campaign.id}/encounters/", {"name": "Ambush", "party": "true"}).url
    client_of(gm).post(f"{path}commands/", {"command": "next"})
    group_roll = f"/campaigns/{campaign.id}/group-roll/?characters={kessa.id}"
    for panel in (f"{path}add/", f"{path}more/", f"{path}{kessa.id}/", group_roll):
        assert [client_of(user).get(panel).status_code for user in (gm, owner)] == [200, 403]


def test_names_and_labels_stay_text(client_of, gm, campaign, npc):
    client, markup = client_of(gm), "<img src=x>"
    path = client.post(f"/campaigns/{campaign.id}/encounters/", {"name": markup}).url
    enemy = npc(markup)
    client.post(f"{path}commands/", {"command": "add", "characters": enemy.id})
    client.post(f"/characters/{enemy.id}/dice/", {"dice": "d6", "label": markup})
    client.post(f"/characters/{enemy.id}/attack/", {"weapon": "unarmed", "target": enemy.id})
    result = f"/attacks/{LoggedAttack.objects.get().pk}/"
    for page in (path, result, f"{path}{enemy.id}/", f"/campaigns/{campaign.id}/rolls/"):
        text = client.get(page).text
        assert markup not in text and "&lt;img src=x&gt;" in text


def test_the_log_pages_back(client_of, owner, campaign):
    client, path = client_of(owner), f"/campaigns/{campaign.id}/rolls/"
    for number in range(51):
        client.post(path, {"dice": "d6", "label": f"Roll {number}."})
    second = LoggedRoll.objects.order_by("pk")[1].pk
    latest = client.get(path).text
    assert "Roll 0." not in latest and f"?before={second}" in latest
    assert "Roll 0." in client.get(path, {"before": second}).text


def test_a_phone_offers_letters_for_dice_and_digits_for_a_distance(client_of, owner, make):
    wizard = make("srd5", levels=[{"entry": "wizard"}])
    panel = client_of(owner).get(f"/characters/{wizard.id}/attack/", {"weapon": "spell.wizard"}).text
    digits = re.findall(r'name="options.(\w+)"[^>]*inputmode="numeric"', panel)
    assert digits == ["attacks", "distance"]


def test_attacking_again_forgets_a_choice_that_is_gone(client_of, owner, kessa):
    panel = client_of(owner).get(f"/characters/{kessa.id}/attack/", {"weapon": "rifle", "options.cover": "gone"})
    assert "Mean damage" in panel.text
