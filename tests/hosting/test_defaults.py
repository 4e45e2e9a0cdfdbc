import logging
import re
import socket
import subprocess
import sys
from contextlib import ExitStack
from pathlib import Path

import httpx
import pytest

from sheets.models.accounts import new_secret
from sheets.site.logs import Formatter
from sheets.site.whole_requests import REQUEST_BYTES

PASSWORD = "a long enough phrase"


def _visitor(server, **headers):
    return httpx.Client(base_url=server.url, headers=headers, timeout=30, trust_env=False)


def _submit(visitor, path, **fields):
    visitor.get("/sign-in/")
    return visitor.post(path, data={"csrfmiddlewaretoken": visitor.cookies["csrftoken"], **fields})


def test_a_laptop_at_the_table_needs_no_settings(installation):
    server = installation("--host", "0.0.0.0", sqlite=True).start()
    address, link = re.search(r"first account at http://([\d.:]+)(/\S+)", server.log.read_text()).groups()
    assert f"Statwright is at http://{address}/" in server.log.read_text()
    assert not address.startswith("0.0.0.0")
    assert "Cannot listen" in server.command("serve", "--port", str(server.port)).stderr

    phone = _visitor(server, Host=address, Origin=f"http://{address}")
    assert "You need an invitation" in _submit(phone, "/sign-up/", username="ada", password1=PASSWORD).text
    assert phone.get(link).headers["Location"] == "/sign-up/"
    assert _submit(phone, "/sign-up/", username="ada", password1=PASSWORD).headers["Location"] == "/"
    home = phone.get("/")
    assert (home.status_code, "default-src 'self'" in home.headers["Content-Security-Policy"]) == (200, True)
    assert phone.post("/sign-out/").status_code == 403

    assert _visitor(server).get(link).status_code == 404
    assert server.log.read_text().count(link) == 1
    assert "Made the account ada" in server.log.read_text()
    assert "Not Found: /sign-in/[hidden]/" in server.log.read_text()
    for name in ("secret-key", "statwright.sqlite3"):
        assert (Path(server.env["STATWRIGHT_DATA"]) / name).stat().st_mode & 0o777 == 0o600


def test_one_setting_puts_it_behind_a_proxy(installation):
    server = installation(STATWRIGHT_PUBLIC_URL="https://sheets.example.org/").start()
    check = [sys.executable, "manage.py", "check", "--deploy", "--fail-level", "WARNING"]
    checked = subprocess.run(check, env=server.env, capture_output=True, text=True, cwd=Path(__file__).parents[2])
    assert checked.returncode == 0, checked.stderr
    assert "first account at https://sheets.example.org/sign-in/" in server.log.read_text()
    assert _visitor(server).get("/sign-in/").headers["Location"] == "https://sheets.example.org/sign-in/"
    assert _visitor(server).get("/health/").json() == {"status": "ok"}

    link = server.add_user()["sign_in_url"]
    proxy = _visitor(server, Host="sheets.example.org", Origin="https://sheets.example.org")
    proxy.headers["X-Forwarded-Proto"] = "https"
    token = proxy.get(link).cookies["csrftoken"]
    signed_in = proxy.post(link, headers={"X-CSRFToken": token, "Cookie": f"csrftoken={token}"})
    assert signed_in.status_code == 302
    assert all("Secure" in cookie for cookie in signed_in.headers.get_list("Set-Cookie"))
    assert "Strict-Transport-Security" in signed_in.headers


@pytest.mark.parametrize(
    ("arguments", "variables", "cause"),
    [
        (["serve", "--workers", "2"], {}, "SQLite takes one worker"),
        (["serve"], {"STATWRIGHT_PUBLIC_URL": "sheets.example.org"}, "STATWRIGHT_PUBLIC_URL: It must look like"),
        (["serve"], {"DATABASE_URL": "localhost/sheets"}, "DATABASE_URL: It must look like"),
        (["backup", "nothing"], {}, "There is nothing to back up"),
    ],
)
def test_a_wrong_setting_is_named(installation, arguments, variables, cause):
    done = installation(sqlite=True, **variables).command(*arguments)
    assert (done.returncode, cause in done.stderr, "Traceback" in done.stderr) == (1, True, False)


@pytest.mark.parametrize("host", ["192.168.1.20:8000", "10.0.0.255", "localhost", "laptop.local", "[::1]:8000"])
def test_it_answers_to_local_names(client, db, host):
    assert client.get("/health/", headers={"Host": host}).status_code == 200


@pytest.mark.parametrize("host", ["other.example", "192.168.1.20.example", "localhost.example"])
def test_it_refuses_other_names(client, host):
    answer = client.get("/health/", headers={"Host": host})
    assert (answer.status_code, "STATWRIGHT_PUBLIC_URL" in answer.text) == (400, True)


@pytest.mark.parametrize("line", ["/join/{}x/", "/shared/{}/explain/", "Bearer sw_{}", "Key (invite)=({}) exists"])
def test_secrets_are_hidden_in_messages_and_tracebacks(line):
    secret = new_secret()
    error = ValueError(line.format(secret))
    record = logging.makeLogRecord({"name": "x", "msg": str(error), "exc_info": (ValueError, error, None)})
    written = Formatter().format(record)
    assert (secret in written, written.count("[hidden]")) == (False, 2)


@pytest.mark.parametrize("chunked", [False, True])
def test_a_huge_request_is_refused(server, chunked):
    body = b" " * (REQUEST_BYTES + 1)
    answer = _visitor(server).post("/api/v1/characters/", content=iter([body]) if chunked else body)
    assert (answer.status_code, answer.json()["error"]) == (413, "A request can be at most 26 MB.")


def test_a_chunked_request_is_read(server):
    body = iter([b'{"format": 1, "ruleset": "srd5",', b' "name": "Tam"}'])
    api = server.api(server.add_user())
    assert api.post("characters/", content=body, headers={"Content-Type": "application/json"}).status_code == 201


def test_phones_that_fall_silent_mid_request_hold_nobody_up(server):
    start = "POST /sign-in/ HTTP/1.1\r\nHost: localhost\r\nCookie: csrftoken={}\r\nContent-Length: 99\r\n{}\r\n\r\na="
    with ExitStack() as phones:
        for _ in range(20):
            phone = phones.enter_context(socket.create_connection(("127.0.0.1", server.port)))
            phone.sendall(start.format("a" * 32, "Content-Type: application/x-www-form-urlencoded").encode())
        assert _visitor(server).get("/health/").status_code == 200
