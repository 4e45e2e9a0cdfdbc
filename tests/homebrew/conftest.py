import pytest


@pytest.fixture
def pages(client_of, gm, campaign):
    """The GM's client, with paths under the campaign's. Redirects are followed."""

    class Pages:
        client = client_of(gm)

        def get(self, path, **query):
            return self.client.get(f"/campaigns/{campaign.id}/{path}", query or None, follow=True)

        def post(self, path, fields):
            return self.client.post(f"/campaigns/{campaign.id}/{path}", fields, follow=True)

    return Pages()


@pytest.fixture
def rest(client_of, gm, campaign):
    """rest("put", "homebrew/gear.x/", body) asks as the GM, under the campaign's path."""
    client = client_of(gm)

    def rest(method, path, body=None):
        url = f"/api/v1/campaigns/{campaign.id}/{path}"
        return getattr(client, method)(url, body, content_type="application/json")

    return rest


@pytest.fixture
def values():
    def values(character):
        character.refresh_from_db()
        return character.sheet().values

    return values
