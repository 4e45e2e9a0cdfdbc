"""The GM's table: a roster of 50, and a turn in an encounter of 30."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import count
from statistics import median
from uuid import uuid4

from benchmarks.client import Player
from benchmarks.figures import Figure, over_floor
from benchmarks.site import Site
from benchmarks.timing import Timer, interleaved
from rules.fixtures import folders

_HTMX = {"HX-Request": "true"}
_ROWS = {
    "Roster of 50 by REST, with no row remembered": ("REST", 25),
    "Roster of 50 by REST, after all 50 changed": ("REST", 25),
    "Roster of 50 by REST, after one edit": ("REST", 25),
    "Roster of 50 through the page, after one edit": ("page", 25),
    "Turn of 30 by REST, with no row remembered": ("REST write", 30),
    "Turn of 30 by REST, after all 30 changed": ("REST write", 30),
    "Turn of 30 by REST, after one edit": ("REST write", 30),
    "Turn of 30 through the page, with the new tracker, after one edit": ("page write", 30),
}


def measure(site: Site) -> Iterator[Figure]:
    rulesets = list(folders())
    if site.run.quick:  # The largest ruleset stands for all.
        rulesets = [max(rulesets, key=lambda key: len(site.client.get(f"{site.player(key).api}sheet/").text))]
    times = defaultdict(list)
    for ruleset in rulesets:
        timers = dict(zip(_ROWS, _timers(site, ruleset), strict=True))
        for what, time in interleaved(timers | site.floors(), site.run.rounds(5)).items():
            times[what].append(time)
    for what, (floor, limit) in _ROWS.items():
        yield over_floor(what, times[what], median(times[floor]), limit=limit)


def _timers(site: Site, ruleset: str) -> list[Timer]:
    client = site.client
    campaign, party = site.campaign(ruleset, 50)
    encounter = client.post(f"/api/v1/campaigns/{campaign}/encounters/", {"name": "Ambush", "party": False}).json["id"]
    commands = f"/encounters/{encounter}/commands/"
    client.post(f"/api/v1{commands}", {"command": "add", "characters": [player.id for player in party[:30]]})
    client.post(f"/api/v1{commands}", {"command": "roll_initiative"})
    numbers = count()

    def change(players: list[Player]) -> None:
        """Rows are remembered by their content, so each change is one that the server has never seen."""
        for player in players:
            rename = {"command": "set", "key": "name", "value": f"Hero {next(numbers)}", "revision": 2**31 - 1}
            client.post(f"{player.api}commands/", rename)

    def roster(path: str, changed: list[Player]) -> float:
        change(changed)
        return client.get(path).ms

    def turn_by_rest(changed: list[Player]) -> float:
        change(changed)
        return client.post(f"/api/v1{commands}", {"command": "next"}).ms

    def turn_on_page() -> float:
        change(party[:1])
        turn = client.post(commands, f"command=next&request_id={uuid4()}", _HTMX)
        return turn.ms + client.get(f"/encounters/{encounter}/", _HTMX).ms

    def cold(timer: Timer) -> float:
        client.post("/floor/forget/", {})
        time = timer()
        client.get(rest_roster)
        return time

    rest_roster = f"/api/v1/campaigns/{campaign}/roster/"
    return [
        lambda: cold(lambda: roster(rest_roster, [])),
        lambda: roster(rest_roster, party),
        lambda: roster(rest_roster, party[:1]),
        lambda: roster(f"/campaigns/{campaign}/", party[:1]),
        lambda: cold(lambda: turn_by_rest([])),
        lambda: turn_by_rest(party[:30]),
        lambda: turn_by_rest(party[:1]),
        turn_on_page,
    ]
