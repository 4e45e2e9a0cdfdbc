"""Tokens, other origins, and the one shape of an error."""

import re
from uuid import uuid4

import pytest
from django.test import Client

from sheets.api.authentication import WRONG_TOKENS
from sheets.api.router import ENDPOINTS
from sheets.models import Token
from tests.api.conftest import Api
from tests.conftest import KESSA

ORIGIN = {"Origin": "https://overlay.example"}


def test_a_token_is_stored_hashed_and_stops_when_revoked(api, owner):
    secret = Token.issue(owner, "Bot")
    assert secret not in str(list(Token.objects.values()))
    assert Api(secret).get("me/").json() == {"id": owner.pk, "name": "owner", "read_only": False}
    assert Api(Token.objects.get().digest).get("me/").status_code == 401
    Token.objects.all().delete()
    assert Api(secret).get("me/").status_code == 401


def test_too_many_wrong_tokens_are_slowed_and_right_ones_still_work(api, owner):
    answers = [Api(f"wrong-{number}").get("me/") for number in range(WRONG_TOKENS + 1)]
    assert [answer.status_code for answer in answers] == [401] * WRONG_TOKENS + [429]
    assert answers[-1]["Retry-After"]
    assert api(owner).get("me/").status_code == 200


def operations(client):
    for path, methods in client.get("/api/v1/schema/?format=json").json()["paths"].items():
        for method, operation in methods.items():
            types = {each["name"]: each["schema"] for each in operation.get("parameters", ())}
            filled = {name: uuid4() if schema.get("format") == "uuid" else 1 for name, schema in types.items()}
            yield method, path.format(**filled).removeprefix("/api/v1/")


def test_every_call_needs_a_sign_in(api, client):
    found = list(operations(client))
    assert len(found) == len(ENDPOINTS)
    assert {client.generic(method.upper(), f"/api/v1/{path}").status_code for method, path in found} == {401}


def test_a_read_only_token_changes_nothing(api, client, owner):
    reader = api(owner, read_only=True)
    assert reader.get("me/").json()["read_only"]
    for method, path in operations(client):
        if method != "get" and not re.search("(compute|odds|preview)/$", path):
            assert getattr(reader, method)(path, {}).json()["error"] == "This token is read-only.", path


def test_the_browsers_sign_in_works_but_needs_the_csrf_token_to_write(owner):
    browser = Client(enforce_csrf_checks=True)
    browser.force_login(owner)
    assert browser.get("/api/v1/me/").json()["name"] == "owner"
    assert browser.post("/api/v1/characters/", KESSA, "application/json").status_code == 403
    browser.cookies["csrftoken"] = token = "a" * 32
    made = browser.post("/api/v1/characters/", KESSA, "application/json", headers={"X-CSRFToken": token})
    assert made.status_code == 201


def test_other_origins_read_answers_to_tokens_only(api, owner, client, client_of):
    asks = {"Access-Control-Request-Method": "POST", "Access-Control-Request-Headers": "authorization,content-type"}
    preflight = client.options("/api/v1/characters/", headers=ORIGIN | asks)
    assert (preflight.status_code, preflight["Access-Control-Allow-Origin"]) == (200, "*")
    for answer in (api(owner).get("me/", ORIGIN), Api("wrong").get("me/", ORIGIN)):
        assert answer["Access-Control-Allow-Origin"] == "*"
        assert "Access-Control-Allow-Credentials" not in answer
    for path in ("/api/v1/me/", "/"):
        assert "Access-Control-Allow-Origin" not in client_of(owner).get(path, headers=ORIGIN)


@pytest.mark.parametrize(
    ("method", "path", "body", "type_", "status", "field"),
    [
        ("GET", "nothing/", "", "", 404, ""),
        ("GET", "nothing", "", "", 404, ""),
        ("POST", "characters", "{}", "application/json", 404, ""),
        ("GET", "characters/7/sheet/", "", "", 404, ""),
        ("GET", "rulesets/chess/", "", "", 404, ""),
        ("GET", "characters/?limit=0", "", "", 400, "limit"),
        ("GET", "characters/?search=%00", "", "", 400, "search"),
        ("DELETE", "me/", "", "", 405, ""),
        ("POST", "characters/", "{", "application/json", 400, ""),
        ("POST", "characters/", "[]", "application/json", 400, "format"),
        ("POST", "characters/", "", "application/json", 400, "format"),
        ("POST", "characters/", "<a/>", "text/xml", 415, ""),
        ("POST", "characters/import/", "{}", "application/json", 400, "file"),
        ("POST", "characters/import/", "x", "multipart/form-data", 400, ""),
        ("POST", "campaigns/", '{"name": "A", "ruleset": "chess"}', "application/json", 400, "ruleset"),
        ("POST", "campaigns/", '{"ruleset": "srd5"}', "application/json", 400, "name"),
    ],
)
def test_errors_have_one_shape(api, owner, method, path, body, type_, status, field):
    answer = api(owner).client.generic(method, f"/api/v1/{path}", body, type_)
    assert answer.status_code == status
    assert answer.json().keys() == {"error", "field"}
    assert answer.json()["field"] == field
