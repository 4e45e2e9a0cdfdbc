import re
from datetime import timedelta

import pytest
from django.core.cache import cache
from django.core.exceptions import PermissionDenied
from django.urls import reverse
from django.utils import timezone

from rules.errors import Refused
from sheets.accounts import hosting
from sheets.characters import campaign_files
from sheets.models import Campaign, SignInLink, User

PASSWORD = "a long enough phrase"
pytestmark = pytest.mark.django_db


@pytest.fixture(autouse=True)
def _no_tries_counted():
    cache.clear()
    yield
    cache.clear()


def _signs_up(client, name="newcomer"):
    client.post("/sign-up/", {"username": name, "password1": PASSWORD})
    return User.objects.filter(username=name).exists()


def _is_signed_in(client):
    return client.get("/account/").status_code == 200


def test_only_the_printed_link_makes_the_first_account(client_of, settings):
    settings.SIGNUP_OPEN = True
    old, link, first, second = SignInLink.issue(None), SignInLink.issue(None), client_of(None), client_of(None)
    assert first.get(old).status_code == 404
    assert not _signs_up(first)
    settings.SIGNUP_OPEN = False
    first.get(link)
    second.get(link)
    assert _signs_up(first)
    assert not _signs_up(second, "second")


def test_signing_up_needs_a_standing_invitation(client_of, campaign):
    early, late = client_of(None), client_of(None)
    assert not _signs_up(early)
    for visitor in (early, late):
        visitor.get(f"/join/{campaign.invite}/")
    assert _signs_up(early)
    Campaign.objects.update(invite=None)
    assert not _signs_up(late, "late")


def test_the_host_can_open_signing_up(client, owner, settings):
    settings.SIGNUP_OPEN = True
    assert not _signs_up(client, "OWNER")
    assert _signs_up(client)


def test_a_link_is_used_up_only_by_its_button(client_of):
    link, first, second = hosting.add_user("tam")["sign_in_url"], client_of(None), client_of(None)
    assert (first.get(link).status_code, _is_signed_in(first)) == (200, False)
    assert (first.post(link).status_code, _is_signed_in(first)) == (302, True)
    assert (second.post(link).status_code, _is_signed_in(second)) == (404, False)


def test_a_link_lapses(client, owner):
    link = hosting.new_link("Owner")["sign_in_url"]
    SignInLink.objects.update(created=timezone.now() - timedelta(days=8))
    assert client.post(link).status_code == 404


@pytest.mark.parametrize("name", ["OWNER", "", "two words", "x" * 151])
def test_a_taken_or_malformed_name_is_refused(owner, name):
    with pytest.raises(Refused):
        hosting.add_user(name)


def test_someone_locked_out_can_choose_a_new_password(client_of, owner):
    owner.set_password("the forgotten one")
    owner.save()
    here, elsewhere = client_of(None), client_of(None)
    here.post(hosting.new_link("owner")["sign_in_url"])
    here.post("/account/password/set/", {"password1": PASSWORD, "password2": PASSWORD})
    elsewhere.post("/sign-in/", {"login": "owner", "password": PASSWORD})
    assert _is_signed_in(elsewhere)


def test_wrong_passwords_lock_the_name_for_a_while(client, owner):
    owner.set_password(PASSWORD)
    owner.save()
    for number in range(5):
        client.post("/sign-in/", {"login": "owner", "password": "wrong"}, REMOTE_ADDR=f"10.0.0.{number}")
    assert "Too many failed" in client.post("/sign-in/", {"login": "owner", "password": PASSWORD}).text
    assert not _is_signed_in(client)


def test_many_tries_from_one_address_are_refused(client):
    answers = [client.post("/sign-in/", headers={"X-Forwarded-For": f"10.0.0.{n}"}) for n in range(31)]
    assert [answer.status_code for answer in answers] == [200] * 30 + [429]
    assert "Too many tries" in answers[-1].text


def test_wrong_tokens_are_limited(client):
    answers = [client.get("/api/v1/me/", headers={"Authorization": f"Bearer sw_{n}"}) for n in range(11)]
    assert [answer.status_code for answer in answers] == [401] * 10 + [429]


def test_a_token_is_shown_once_and_only_its_owner_revokes_it(client, client_of, owner, stranger):
    page = client_of(owner)
    secret = re.search(r"sw_[\w-]+", page.post("/account/tokens/", {"name": "Bot"}).text)[0]
    assert secret not in page.get("/account/").text
    for user, status in ((stranger, 200), (owner, 401)):
        client_of(user).post(f"/account/tokens/{owner.tokens.get().pk}/revoke/")
        assert client.get("/api/v1/me/", headers={"Authorization": f"Bearer {secret}"}).status_code == status


def test_the_host_can_limit_who_makes_campaigns(client_of, campaign, owner, gm, settings):
    settings.CAMPAIGN_MAKERS = ["ada", " GM"]
    new, file = {"name": "Mine", "ruleset": "srd5"}, campaign_files.export(gm, campaign.id)
    assert client_of(gm).post("/api/v1/campaigns/", new, "application/json").status_code == 201
    assert client_of(owner).post("/api/v1/campaigns/", new, "application/json").status_code == 403
    refused = client_of(owner).post(reverse("new-campaign"), new, headers={"HX-Request": "true"})
    assert "limited who can make campaigns" in refused.json()["error"]
    with pytest.raises(PermissionDenied):
        campaign_files.CampaignArrival.read(file).save(owner)
