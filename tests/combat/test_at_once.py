"""Two GMs' taps that reach the real server together count once."""

from concurrent.futures import ThreadPoolExecutor

from tests.conftest import KESSA


def test_simultaneous_requests_apply_one_attack_and_move_one_turn(server):
    with server.api(server.add_user("gm")) as api, ThreadPoolExecutor(6) as threads:

        def post(path, **body):
            return api.post(path, json=body).raise_for_status().json()

        def at_once(path, **body):
            return sorted(threads.map(lambda _: api.post(path, json=body).status_code, range(6)))

        campaign, kessa = post("campaigns/", name="Red Dust", ruleset=KESSA["ruleset"]), post("characters/", **KESSA)
        post("campaigns/join/", invite=campaign["invite"], character=kessa["id"])
        made = post(f"campaigns/{campaign['id']}/encounters/", name="Ambush")
        encounter = f"encounters/{made['id']}/"
        raider = post(f"{encounter}commands/", command="add_quick", name="Raider", numbers={"hp.max": 100})
        target = raider["combatants"][1]["id"]
        attack = post(f"characters/{kessa['id']}/attacks/", weapon="rifle", targets=[target], faces="13 15 7 5")

        assert at_once(f"attacks/{attack['id']}/apply/") == [200] * 6
        assert at_once(f"{encounter}commands/", command="next", step=0) == [200] + [409] * 5
        assert api.get(f"characters/{target}/sheet/").json()["values"]["hp.current"] == 88
        assert api.get(encounter).json()["step"] == 1
