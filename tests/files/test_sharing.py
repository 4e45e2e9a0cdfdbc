import pytest


@pytest.fixture
def share(api, owner, kessa):
    return lambda shared=True: api(owner).patch(f"characters/{kessa.id}/", {"shared": shared}).json()["share_url"]


def test_a_link_shows_the_sheet_without_notes_secrets_or_controls(share, client, kessa, run, gm):
    run(kessa, "set", key="notes", value="Hush")
    run(kessa, "set_item", item="rifle", key="notes", value="Hush")
    run(kessa, "set_secret", gm, item="armor", name="Hush", modifiers=[{"target": "td", "add": 1}])
    run(kessa, "set_gm_notes", gm, value="Hush")
    page, explanation = client.get(share()), client.get(share() + "explain/", {"key": "td"})
    assert "Kessa" in page.text and "Unknown" in explanation.text
    assert "Hush" not in page.text + explanation.text
    assert "/commands/" not in page.text and "/history/" not in page.text
    assert page["X-Robots-Tag"] == "noindex"
    assert client.post(share()).status_code == 405


def test_a_withdrawn_link_never_works_again(share, client):
    link = share()
    assert share() == link
    assert share(False) is None
    assert share() != link
    assert client.get(link).status_code == client.get(link + "explain/", {"key": "td"}).status_code == 404


def test_a_link_ends_with_its_character(share, api, owner, kessa, client):
    link = share()
    api(owner).delete(f"characters/{kessa.id}/")
    assert client.get(link).status_code == 404


def test_only_the_owner_makes_or_learns_a_link(share, api, client_of, gm, fellow, kessa):
    share()
    assert api(gm).get(f"characters/{kessa.id}/").json()["share_url"] is None
    posted = [client_of(user).post(f"/characters/{kessa.id}/share/", {"shared": "no"}) for user in (gm, fellow)]
    assert [answer.status_code for answer in posted] == [403, 404]
