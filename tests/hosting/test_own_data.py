import io
import json
from datetime import timedelta
from zipfile import ZipFile

import pytest
from django.utils import timezone

from sheets.accounts import deleted
from sheets.campaigns import founding, members, npcs, standing
from sheets.characters.files import Arrival
from sheets.models import Campaign, Character, Member, User


@pytest.fixture
def npc(gm, campaign):
    return npcs.make_npcs(gm, campaign.id, "The stranger")[0]


def _days_pass(days):
    for model in (Character, Campaign):
        model.with_deleted.exclude(deleted=None).update(deleted=timezone.now() - timedelta(days=days))
    deleted.erase_expired()


def _restore(client, thing):
    return client.post(f"/{thing._meta.model_name}s/{thing.id}/restore/").status_code


def _download(client):
    archive = ZipFile(io.BytesIO(client.get("/account/data/").getvalue()))
    return {name: archive.read(name) for name in archive.namelist()}


def test_only_its_owner_restores_a_character(client_of, kessa, owner, gm, run):
    run(kessa, "damage", amount=3)
    standing.delete(owner, kessa.id)
    _days_pass(29)
    assert "Restore Kessa" in client_of(owner).get("/account/").text
    assert [_restore(client_of(user), kessa) for user in (gm, owner, owner)] == [404, 302, 404]
    assert Character.objects.get(pk=kessa.id).sheet().values["hp.current"] == 10
    assert run(kessa, "heal", amount=1).values["hp.current"] == 11


def test_only_a_gm_restores_an_npc(client_of, npc, owner, gm):
    standing.delete(gm, npc.id)
    assert npc.name not in client_of(owner).get("/account/").text
    assert [_restore(client_of(user), npc) for user in (owner, gm)] == [404, 302]


def test_only_its_founder_restores_a_campaign(client_of, campaign, npc, owner, gm):
    founding.delete(gm, campaign.id)
    _days_pass(29)
    assert [_restore(client_of(user), campaign) for user in (owner, gm)] == [404, 302]
    assert client_of(gm).get(npc.get_absolute_url()).status_code == 200
    assert client_of(owner).get(campaign.get_absolute_url()).status_code == 200


def test_after_30_days_they_are_erased(campaign, kessa, npc, make, owner, gm):
    standing.delete(owner, make("srd5").id)
    founding.delete(gm, campaign.id)
    _days_pass(30)
    assert (list(Campaign.with_deleted.all()), list(Character.with_deleted.all())) == ([], [kessa])


def test_the_download_holds_all_that_a_user_may_see(client_of, campaign, kessa, npc, owner, gm, run):
    run(kessa, "damage", amount=3)
    run(kessa, "set", key="name", value="../Kessa")
    run(kessa, "set_secret", user=gm, item="rifle", name="Cursed")
    files, folder = _download(client_of(owner)), f"characters/kessa-{kessa.id.hex[:8]}"
    assert Arrival.read(json.loads(files[f"{folder}/character.json"])).sheet.values["hp.current"] == 10
    assert b"Took 3 damage" in files[f"{folder}/history.json"]
    for secret in (b"Cursed", b"The stranger"):
        assert secret not in b"".join(files.values())
        assert secret in b"".join(_download(client_of(gm)).values())


def test_deleting_an_account_takes_its_name(client_of, kessa, owner):
    client = client_of(owner)
    assert client.post("/account/delete/", {"name": "yes"}).status_code == 400
    assert "Your account is deleted" in client.post("/account/delete/", {"name": "owner"}, follow=True).text
    assert not User.objects.filter(pk=owner.pk).exists()
    assert (Character.with_deleted.count(), Member.objects.count()) == (0, 2)


def test_players_keep_their_characters_when_the_only_gm_goes(client_of, kessa, npc, owner, gm):
    assert "since it has no other GM" in client_of(gm).get("/account/delete/").text
    client_of(gm).post("/account/delete/", {"name": "gm"})
    assert (list(Campaign.with_deleted.all()), list(Character.with_deleted.all())) == ([], [kessa])
    assert client_of(owner).get(kessa.get_absolute_url()).status_code == 200


def test_a_campaign_passes_to_its_other_gm(client_of, campaign, kessa, npc, gm, fellow):
    members.appoint(gm, campaign.id, fellow.pk, is_gm=True)
    client_of(gm).post("/account/delete/", {"name": "gm"})
    assert Campaign.objects.get().founder == fellow
    assert set(campaign.characters.all()) == {kessa, npc}
