"""Founding a campaign, inviting, joining, co-GMs and removal."""

from uuid import uuid4

import pytest
import segno

from rules.releases import newest_releases
from sheets.models import Campaign, Character, Member, User
from tests.campaigns.helpers import fresh, url, words


def test_founding_makes_the_founder_a_gm_and_says_what_to_do_next(gm, client_of):
    client = client_of(gm)
    made = client.post(url("new-campaign"), {"name": " <b>Red</b> Dust ", "ruleset": "srd5"})
    page = client.get(made["HX-Redirect"])
    assert "<b>Red</b> Dust" in words(page) and "<b>Red</b>" not in page.text
    assert "you are a GM" in words(page) and "Invite your players" in words(page)


@pytest.mark.parametrize(
    ("typed", "cause"),
    [({"name": " "}, "Type a name."), ({"name": "x" * 201}, "200"), ({"ruleset": "chess"}, "Choose again.")],
)
def test_a_bad_founding_names_the_cause(gm, client_of, typed, cause):
    answer = client_of(gm).post(url("new-campaign"), {"name": "Red Dust", "ruleset": "srd5", **typed})
    assert answer.status_code == 400 and cause in words(answer)
    assert not Campaign.objects.exists()


def test_every_ruleset_has_an_example_campaign_whose_pages_and_tools_open(gm, client_of):
    client = client_of(gm)
    for ruleset in newest_releases():
        roster = client.post(url("example-campaign"), {"ruleset": ruleset}, follow=True)
        campaign = roster.context["campaign"]
        assert "The stranger" in words(roster)
        assert "Tarnished ring" in words(client.get(url("stash", campaign)))
        assert "The stranger's signet" in words(client.get(url("campaign-secrets", campaign)))
        ticked = {"characters": campaign.characters.filter(role="player").first().id}
        for tool in roster.context["tools"]:
            assert client.get(url("party-command", campaign, tool), ticked).status_code == 200, (ruleset, tool)


def test_the_invitation_is_a_link_and_its_qr_code(gm, campaign, client_of):
    page = client_of(gm).get(url("members", campaign))
    link = f"http://testserver/join/{campaign.invite}/"
    assert f'value="{link}"' in page.text
    assert page.context["qr_code"] == segno.make(link, error="m").svg_data_uri(light="#fff", omitsize=True)


def test_opening_an_invitation_joins_nobody(stranger, campaign, client_of):
    assert "Join Red Dust" in words(client_of(stranger).get(url("invitation", campaign.invite)))
    assert not stranger.memberships.exists()


def test_a_newcomer_makes_an_account_and_a_character_from_the_link(campaign, client_of):
    client, link = client_of(None), url("invitation", campaign.invite)
    client.get(link)
    signed_up = client.post(url("account_signup"), {"username": "nia", "password1": "a long way round", "next": link})
    assert signed_up.url == link
    twice = [client.post(link, {"name": "Nia", "request_id": request_id}).url for request_id in [uuid4()] * 2]
    character = User.objects.get(username="nia").characters.get()
    assert twice == [f"{character.get_absolute_url()}#edit"] * 2 and character.campaign == campaign


def test_a_withdrawn_link_lets_nobody_in(gm, stranger, campaign, client_of):
    link = url("invitation", campaign.invite)
    client_of(gm).post(url("members", campaign), {"do": "withdraw"})
    answer = client_of(stranger).post(link)
    assert answer.status_code == 404 and "Ask your GM for a new link" in words(answer)
    client_of(gm).post(url("members", campaign), {"do": "invite"})
    assert client_of(stranger).post(link).status_code == 404
    assert client_of(stranger).post(url("invitation", fresh(campaign).invite)).url == url("campaign", campaign)


def test_a_character_joins_only_a_campaign_of_its_own_ruleset(owner, campaign, make, client_of):
    wrong, right = make("srd5"), make("source-code-lite")
    refusal = client_of(owner).post(url("add-character", campaign), {"character": wrong.id})
    assert refusal.status_code == 400 and "Red Dust plays" in words(refusal)
    client_of(owner).post(url("add-character", campaign), {"character": right.id})
    assert (fresh(wrong).campaign, fresh(right).campaign) == (None, campaign)


def test_nobody_brings_a_character_that_is_not_theirs(stranger, campaign, make, client_of):
    tam = make("source-code-lite")
    assert client_of(stranger).post(url("invitation", campaign.invite), {"character": tam.id}).status_code == 404
    assert fresh(tam).campaign is None


def test_a_co_gm_runs_the_table_but_only_the_founder_appoints_or_deletes(gm, owner, fellow, campaign, kessa, client_of):
    client_of(gm).post(url("member", campaign, fellow), {"do": "appoint"})
    co_gm = client_of(fellow)
    assert co_gm.get(url("sheet", kessa)).status_code == 200
    assert co_gm.get(url("campaign-secrets", campaign)).status_code == 200
    assert co_gm.post(url("member", campaign, owner), {"do": "appoint"}).status_code == 403
    assert co_gm.post(url("members", campaign), {"do": "delete"}).status_code == 403
    assert "stays its GM" in words(co_gm.post(url("member", campaign, gm), {"do": "remove"}, follow=True))
    client_of(gm).post(url("member", campaign, fellow), {"do": "demote"})
    assert co_gm.get(url("campaign-secrets", campaign)).status_code == 403


def test_a_removed_player_keeps_their_character_and_cannot_use_the_old_link(gm, owner, campaign, kessa, client_of):
    link, before = url("invitation", campaign.invite), kessa.document
    client_of(gm).post(url("member", campaign, owner), {"do": "remove"})
    assert (fresh(kessa).campaign, kessa.owner, kessa.document) == (None, owner, before)
    assert client_of(owner).get(url("campaign", campaign)).status_code == 404
    assert client_of(owner).post(link).status_code == 404
    assert client_of(gm).get(url("sheet", kessa)).status_code == 404


def test_a_player_can_leave_but_not_remove_another(owner, fellow, campaign, client_of):
    assert client_of(owner).post(url("member", campaign, fellow), {"do": "remove"}).status_code == 403
    assert client_of(owner).post(url("member", campaign, owner), {"do": "remove"}).url == "/"
    assert set(Member.objects.values_list("user__username", flat=True)) == {"gm", "fellow"}


def test_deleting_a_campaign_leaves_the_players_their_characters(gm, owner, campaign, kessa, npc, client_of):
    client_of(gm).post(url("members", campaign), {"do": "delete"})
    assert client_of(owner).get(url("sheet", kessa)).status_code == 200
    assert client_of(gm).get(url("campaign", campaign)).status_code == 404
    assert client_of(gm).get(url("sheet", npc)).status_code == 404
    assert "Red Dust" not in words(client_of(owner).get("/"))


def test_a_retired_character_leaves_the_roster_until_it_returns(owner, campaign, kessa, client_of):
    client = client_of(owner)
    for button, names in (("retire", []), ("return", ["Kessa"])):
        client.post(url("standing", kessa), {"do": button})
        assert [
            row["name"] for row in client.get(f"/api/v1/campaigns/{campaign.id}/roster/").json()["results"]
        ] == names
    assert "Came out of retirement" in words(client.get(url("character-history", kessa)))


def test_a_copy_is_outside_the_campaign_and_without_the_gms_secrets(owner, gm, kessa, run, client_of):
    plain = kessa.document
    run(kessa, "set_gm_notes", gm, value="A spy")
    client_of(owner).post(url("standing", kessa), {"do": "copy"})
    copy = Character.objects.get(campaign=None)
    assert copy.owner == owner and copy.document == {**plain, "name": "Kessa (copy)"}


def test_handing_over_goes_to_a_member_and_ends_the_share_link(owner, fellow, stranger, kessa, client_of):
    client = client_of(owner)
    client.post(url("share", kessa), {"shared": "yes"})
    assert client.post(url("hand-over", kessa), {"user": stranger.pk}).status_code == 400
    client.post(url("hand-over", kessa), {"user": fellow.pk})
    assert (fresh(kessa).owner, kessa.share_secret) == (fellow, None)
    assert client.get(url("sheet", kessa)).status_code == 404


def test_a_sheet_opened_to_the_party_can_be_read_but_not_edited(owner, fellow, kessa, client_of):
    client_of(owner).post(url("standing", kessa), {"do": "open"})
    client, damage = client_of(fellow), {"command": "damage", "amount": 1}
    assert client.get(url("sheet", kessa)).status_code == 200
    assert client.post(url("sheet-command", kessa), damage, "application/json").status_code == 403
    assert client.get(url("character-history", kessa)).status_code == 403
    client_of(owner).post(url("standing", kessa), {"do": "close"})
    assert client.get(url("sheet", kessa)).status_code == 404


@pytest.mark.parametrize("button", ["delete", "open"])
def test_a_gm_does_not_dispose_of_a_players_character(gm, kessa, client_of, button):
    assert client_of(gm).post(url("standing", kessa), {"do": button}).status_code == 403
