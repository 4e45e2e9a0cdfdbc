import json
import shutil
import sqlite3
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path

import pytest

from tests.hosting.hands import Player

KEPT = Path(__file__).with_name("format-1")


def _sql(file, statement):
    with closing(sqlite3.connect(file, isolation_level=None)) as database:
        return database.execute(statement).fetchall()


def _contents(file):
    """Every row. JSON is compared as values, since PostgreSQL orders its keys for itself."""

    def plain(cell):
        try:
            return json.dumps(json.loads(cell), sort_keys=True)
        except (TypeError, ValueError):
            return cell

    tables = _sql(file, "SELECT name FROM sqlite_master WHERE type = 'table' AND name NOT LIKE '%_migrations'")
    return {
        table: sorted(repr([plain(cell) for cell in row]) for row in _sql(file, f"SELECT * FROM {table}"))
        for (table,) in tables
        if table != "sqlite_sequence"
    }


def _succeeds(server, *arguments):
    done = server.command(*map(str, arguments))
    assert done.returncode == 0, done.stderr
    return done


def _refusal(server, *arguments):
    done = server.command(*map(str, arguments))
    assert (done.returncode, "Traceback" in done.stderr) == (1, False), done.stderr
    return done.stderr


def _installed(server):
    """Makes the kept backup a SQLite installation's own database."""
    folder = Path(server.env["STATWRIGHT_DATA"])
    folder.mkdir()
    return shutil.copyfile(KEPT / "backup.sqlite3", folder / "statwright.sqlite3")


def test_a_backup_taken_under_load_is_one_moment(installation, tmp_path):
    server, file, stop = installation().start(), tmp_path / "backup", threading.Event()
    player = Player(server)

    def keep_earning():
        while not stop.is_set():
            assert player.earn().status_code == 200

    player.earn()
    with ThreadPoolExecutor() as pool:
        earning = pool.submit(keep_earning)
        done = server.command("backup", str(file))
        stop.set()
    earning.result()
    assert done.returncode == 0, done.stderr
    assert file.stat().st_mode & 0o777 == 0o600
    assert "exists already" in _refusal(server, "backup", file)

    server.stop()
    assert "--overwrite" in _refusal(server, "restore", file)
    kept = _succeeds(server, "restore", file, "--overwrite").stdout.splitlines()[0].partition(" is in ")[2]
    server.start()
    assert player.money() + 1 == player.revision() == len(player.history()) > 1
    assert _sql(kept, "SELECT revision FROM sheets_character")[0][0] >= player.revision()
    assert player.earn().status_code == 200


def test_format_1_data_moves_to_this_database_and_works(installation, tmp_path):
    server, expected = installation(), json.loads((KEPT / "expected.json").read_text())
    _succeeds(server, "restore", KEPT / "backup.sqlite3")
    _succeeds(server, "backup", tmp_path / "again")
    reference = installation(sqlite=True)
    _succeeds(reference, "restore", KEPT / "backup.sqlite3")
    assert _contents(tmp_path / "again") == _contents(Path(reference.env["STATWRIGHT_DATA"]) / "statwright.sqlite3")

    api, character = server.start().api(expected), f"characters/{expected['character']}"
    export = json.loads((KEPT / "export.json").read_text())
    assert api.get(f"{character}/export/").json() == export
    assert api.get(f"{character}/sheet/").json()["values"].items() >= expected["values"].items()
    assert api.get(f"campaigns/{expected['campaign']}/roster/").json()["results"][0]["name"] == "Kessa"
    undone = api.post(f"{character}/commands/", json={"command": "undo"})
    assert undone.json()["values"]["hp.current"] == expected["values"]["hp.current"] + 3
    imported = api.post("characters/import/", files={"file": (KEPT / "export.json").read_bytes()})
    assert api.get(f"characters/{imported.json()['id']}/export/").json() == export
    assert Player(server).earn().status_code == 200  # New rows get ids of their own.


@pytest.mark.parametrize("damage", ["text", "empty", "cut short", "missing"])
def test_a_bad_file_is_refused_before_anything_changes(installation, tmp_path, damage):
    server, file, whole = installation(sqlite=True), tmp_path / "bad", (KEPT / "backup.sqlite3").read_bytes()
    database = _installed(server)
    if damage != "missing":
        file.write_bytes({"text": b"Dear diary" * 99, "empty": b"", "cut short": whole[: len(whole) // 2]}[damage])
    cause = "No such file" if damage == "missing" else "This is not a Statwright backup, or it is damaged"
    assert f"{file}: {cause}" in _refusal(server, "restore", file, "--overwrite")
    assert database.read_bytes() == whole


def test_newer_data_is_refused(installation):
    server = installation(sqlite=True)
    database = _installed(server)
    _sql(database, "INSERT INTO django_migrations (app, name, applied) VALUES ('sheets', '9999_later', '2099-01-01')")
    assert "from a newer Statwright" in _refusal(server, "serve", "--port", server.port)
    assert "from a newer Statwright" in _refusal(installation(), "restore", database)


def test_the_database_is_backed_up_before_a_migration(installation):
    server = installation(sqlite=True)
    database = _installed(server)
    _sql(database, "DROP TABLE django_session")
    _sql(database, "DELETE FROM django_migrations WHERE app = 'sessions'")
    before = _contents(database)
    assert "backed up" in _succeeds(server, "adduser", "tam").stderr
    _succeeds(server, "signin", "tam")
    (backup,) = database.with_name("backups").iterdir()
    assert _contents(backup) == before
    assert "django_session" in _contents(database)
