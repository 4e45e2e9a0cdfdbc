from dataclasses import replace

import pytest

from rules import models
from rules.errors import Refused
from rules.packs import Row
from rules.releases import freeze, layers_of, newest_release
from sheets.campaigns import joining

GAME = "source-code-lite"
TOUGHER = Row("value", "td", "Total Defense", {"formula": "td.base + 1"})


def publish(*rows, without=()):
    """A newer release of the game, as loading changed fixtures makes."""
    (pack,) = layers_of(newest_release(GAME)).packs
    kept = {row.ref: row for row in (*pack.rows, *rows) if row.ref not in without}
    release = freeze(replace(pack, rows=tuple(kept.values())), None, GAME)
    models.Pack.objects.filter(key=GAME).update(release=release)
    return release


def test_a_campaign_keeps_its_release_until_the_gm_accepts(pages, kessa, values):
    pages.get("stash/")
    pages.post("house-rules/value.initiative/", {"formula": "12"})
    assert "/update/" not in pages.get("").text
    release = publish(TOUGHER)
    assert "/update/" in pages.get("").text
    stored = models.Release.objects.count()
    (effect,) = pages.get("update/").context["offer"].effects
    assert ("td", "Total Defense", "21", "22") in effect.differences
    assert (values(kessa)["td"], models.Release.objects.count()) == (21, stored)
    for _ in range(2):
        assert "is on the newest release" in pages.post("update/", {"release": release}).text
    assert (values(kessa)["td"], values(kessa)["initiative"]) == (22, 12)
    assert "No update is on offer" in pages.get("update/").text


def test_consent_is_to_the_release_that_was_shown(rest, kessa, values):
    publish(TOUGHER)
    offer = rest("get", "update/").json()
    assert offer["characters"][0]["name"] == "Kessa"
    publish(replace(TOUGHER, data={"formula": "td.base + 5"}))
    assert rest("post", "update/", {"release": offer["release"]}).status_code == 409
    assert values(kessa)["td"] == 21


def test_an_item_that_the_new_release_lacks_stays_on_the_sheet(rest, campaign, kessa, run, values):
    release = publish(Row("gear", "idol", "Idol", {"modifiers": [{"target": "td", "add": 2}]}))
    rest("post", "update/", {"release": release})
    run(kessa, "add_item", entry="idol", state="held")
    assert rest("post", "update/", {"release": publish(TOUGHER, without=["gear.idol"])}).status_code == 204
    campaign.refresh_from_db()
    assert (values(kessa)["td"], "gear.idol" in campaign.ruleset.entries) == (24, False)


def test_homebrew_that_does_not_fit_holds_the_update_back_and_is_named(pages, rest, kessa, values):
    rest("post", "update/", {"release": publish(Row("value", "luck", "Luck", {"formula": 3}))})
    pages.post("house-rules/value.td/", {"formula": "luck"})
    release = publish(TOUGHER, without=["value.luck"])
    page = pages.get("update/")
    assert "There is no value “luck”" in page.text and "Accept the update" not in page.text
    assert rest("post", "update/", {"release": release}).status_code == 400
    assert values(kessa)["td"] == 3


def test_a_character_outside_any_campaign_gets_the_same_offer(client_of, owner, stranger, make, values):
    tam, client = make(GAME), client_of(owner)
    before, url = values(tam)["td"], f"{tam.get_absolute_url()}update/"
    assert url not in client.get(tam.get_absolute_url()).text
    release = publish(TOUGHER)
    assert url in client.get(tam.get_absolute_url()).text
    assert "Total Defense" in client.get(url).text
    assert client.get(f"/api/v1/characters/{tam.id}/update/").json()["release"] == release
    assert client_of(stranger).post(url, {"release": release}).status_code == 404
    assert values(tam)["td"] == before
    client.post(url, {"release": release})
    assert values(tam)["td"] == before + 1


def test_a_character_outside_any_campaign_takes_an_update_back(client_of, owner, make, run, values):
    tam, client = make(GAME), client_of(owner)
    before, url = values(tam)["td"], tam.get_absolute_url()
    client.post(f"{url}update/", {"release": publish(TOUGHER, Row("gear", "idol", "Idol", {}))})
    run(tam, "add_item", entry="idol")
    assert f"{url}history/2/revert/" in client.get(f"{url}history/").text
    run(tam, "revert", change=2)
    tam.refresh_from_db()
    assert (values(tam)["td"], [item["name"] for item in tam.sheet().scope.things.values()]) == (before, ["Idol"])
    assert f"{url}update/" in client.get(url).text


def test_an_update_stays_once_the_character_is_in_a_campaign(client_of, owner, make, run, campaign):
    tam = make(GAME)
    client_of(owner).post(f"{tam.get_absolute_url()}update/", {"release": publish(TOUGHER)})
    joining.bring(owner, campaign.id, tam.id)
    with pytest.raises(Refused, match="nothing to take back"):
        run(tam, "revert", change=2)


@pytest.mark.parametrize(("who", "status"), [("owner", 409), ("gm", 403)])
def test_one_character_cannot_update_ahead_of_its_campaign(request, client_of, kessa, values, who, status):
    client = client_of(request.getfixturevalue(who))
    answer = client.post(f"/api/v1/characters/{kessa.id}/update/", {"release": publish(TOUGHER)}, "application/json")
    assert (answer.status_code, values(kessa)["td"]) == (status, 21)
