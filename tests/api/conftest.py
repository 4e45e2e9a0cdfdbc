import pytest
from django.core.cache import cache
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client

from sheets.models import Token


class Api:
    """api.get("me/"), api.post("characters/", file): a client with a token, which sends JSON."""

    def __init__(self, secret):
        self.client = Client(enforce_csrf_checks=True, headers={"Authorization": f"Bearer {secret}"})

    def get(self, path, headers=None, **query):
        return self.client.get(f"/api/v1/{path}", query, headers=headers)

    def upload(self, path, content):
        return self.client.post(f"/api/v1/{path}", {"file": SimpleUploadedFile("file.json", content)})

    def __getattr__(self, method):
        send = getattr(self.client, method)
        return lambda path, body="": send(f"/api/v1/{path}", body, content_type="application/json")


@pytest.fixture
def api(db):
    cache.clear()
    return lambda user, read_only=False: Api(Token.issue(user, "Test", read_only))
