"""The OpenAPI document, and the server's answers held against it."""

import json
import subprocess
import sys
from pathlib import Path

from django.core.management import call_command

from tests.conftest import KESSA

CHECKS = "not_a_server_error,status_code_conformance,content_type_conformance,response_schema_conformance"


def test_the_schema_is_valid_and_public(db, client, tmp_path):
    call_command("spectacular", "--validate", "--fail-on-warn", "--file", tmp_path / "schema.yml")
    schema = client.get("/api/v1/schema/?format=json").json()
    assert schema["openapi"].startswith("3.")
    assert "post" in schema["paths"]["/api/v1/characters/{character_id}/commands/"]


def furnish(client):
    """Real ids for the paths, so that requests get past the 404."""

    def post(path, **body):
        return client.post(path, json=body).raise_for_status().json()

    campaign, character = post("campaigns/", name="Red Dust", ruleset=KESSA["ruleset"]), post("characters/", **KESSA)
    post("campaigns/join/", invite=campaign["invite"], character=character["id"])
    post(f"campaigns/{campaign['id']}/npcs/", copy_of=character["id"])
    post(f"characters/{character['id']}/commands/", command="damage", amount=1)
    encounter = post(f"campaigns/{campaign['id']}/encounters/", name="Ambush")
    ids = {"campaign_id": campaign["id"], "character_id": character["id"], "encounter_id": encounter["id"]}
    return ids | {"ruleset": KESSA["ruleset"], "revision": 1}


def test_schemathesis_finds_no_server_error_and_no_departure(server, tmp_path):
    account = server.add_user()
    with server.api(account) as client:
        ids = furnish(client)
    settings = ["[parameters]", *(f'"path.{name}" = {json.dumps(value)}' for name, value in ids.items())]
    (tmp_path / "schemathesis.toml").write_text("\n".join(settings))
    command = [
        *(Path(sys.executable).with_name("schemathesis"), "run", f"{server.url}/api/v1/schema/?format=json"),
        *("--header", f"Authorization: Bearer {account['token']}", "--checks", CHECKS),
        *("--phases", "fuzzing", "--max-examples", "5", "--seed", "1", "--generation-database", "none"),
        *("--suppress-health-check", "all", "--no-shrink"),
    ]
    # What removes the character or the campaign goes last.
    for chosen in ("--exclude-operation-id-regex", "--include-operation-id-regex"):
        done = subprocess.run([*command, chosen, "_delete$|_leave$"], cwd=tmp_path, capture_output=True, text=True)
        assert done.returncode == 0, done.stdout + done.stderr
