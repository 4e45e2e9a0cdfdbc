"""Walks the table of URLs as each of the cast. A new URL, or a new method of one, needs a row there."""

from urllib.parse import urlsplit

import pytest
from django.urls import get_resolver, resolve

from tests.campaigns.url_table import IN, SIGN_IN, TABLE, Rights
from tests.campaigns.world import Visit, send


def routes(patterns, prefix=""):
    for pattern in patterns:
        route = prefix + str(pattern.pattern)
        yield from routes(pattern.url_patterns, route) if hasattr(pattern, "url_patterns") else [route]


def match_of(visit, names):
    return resolve(urlsplit(visit.naming(names).path).path)


def outcome(answer):
    if answer.status_code == 401 or answer.get("Location", "").startswith("/sign-in/?next="):
        return SIGN_IN
    return IN if answer.status_code in (200, 201, 204, 302, 400, 409) else answer.status_code


def test_every_url_and_method_is_in_the_table(names, clients):
    listed = {(match_of(visit, names).route, visit.method) for visit, _ in TABLE}
    assert set(routes(get_resolver().url_patterns)) - {route for route, _ in listed} == set()

    unlisted = set()
    for visit, _ in TABLE:
        match = match_of(visit, names)
        endpoints = getattr(getattr(match.func, "cls", None), "endpoints", ())
        for method in {"GET", "POST", *map(str.upper, endpoints)}:
            probe = Visit(method, visit.path).naming(names)
            if (match.route, method) not in listed and send(clients["gm"], probe).status_code != 405:
                unlisted.add((method, match.route))
    assert unlisted == set()


@pytest.mark.parametrize("role", Rights._fields)
def test_each_role_gets_what_the_table_says(names, clients, role):
    wrong = [
        f"{visit.method} {visit.path} {visit.body or ''}: {found}, not {getattr(rights, role)}"
        for visit, rights in TABLE
        if (found := outcome(send(clients[role], visit.naming(names)))) != getattr(rights, role)
    ]
    assert not wrong, "\n".join(wrong)
