"""The same requests on a crowded server and on a nearly empty one, in turns."""

import json
import subprocess
import sys
from collections.abc import Iterator
from functools import partial
from itertools import cycle

from benchmarks.client import Player
from benchmarks.figures import Figure
from benchmarks.parts.sheet import Request, rest_sheet
from benchmarks.site import Site, running_site
from benchmarks.timing import interleaved

_REQUESTS: dict[str, Request] = {"edit": Player.edit_on_page, "REST sheet": rest_sheet, "page": Player.open}
_CAMPAIGNS, _IN_PLAY = 1000, 50


def measure(site: Site) -> Iterator[Figure]:
    with running_site(site.run, site.database) as crowded:
        alone, among = site.players(), crowded.players()
        if site.database == "PostgreSQL":
            count = 10_000 if site.run.quick else 100_000
            for player in (alone[0], among[0]):
                player.edit_on_page()
            _crowd(crowded, "history", count)
            yield _growth(f"{count:,} characters and {count * 10:,} history rows", site, alone, among, _REQUESTS)

        # A sheet in a campaign costs a query more, with homebrew or without.
        plain = [site.campaign(player.document["ruleset"], 1)[1][0] for player in alone]
        copies = json.loads(_crowd(crowded, "homebrew", _CAMPAIGNS))
        brewed = [Player(crowded.client, {"ruleset": copy["ruleset"]}, copy) for copy in copies]
        for player in plain + brewed[:_IN_PLAY]:
            player.open()
        what = f"{_CAMPAIGNS:,} campaigns with homebrew"
        yield _growth(f"{what}, {_IN_PLAY} in play", site, plain, brewed[:_IN_PLAY], _REQUESTS)
        yield _growth(f"{what}, each on first use", site, plain, brewed[_IN_PLAY:], {"REST sheet": rest_sheet})


def _crowd(site: Site, kind: str, count: int) -> bytes:
    command = [sys.executable, "-m", "benchmarks.floor.crowd", kind, str(count)]
    return subprocess.check_output(command, env=site.server.env)


def _growth(what: str, site: Site, few: list[Player], many: list[Player], requests: dict[str, Request]) -> Figure:
    """`few` has one player of each ruleset, and `many` takes the rulesets in turn, so a batch is alike in both."""

    def batch(request: Request, players: Iterator[Player]) -> float:
        return sum(request(next(players)).ms for _ in few)

    timers = {}
    for name, request in requests.items():
        timers[name, "few"] = partial(batch, request, cycle(few))
        timers[name, "many"] = partial(batch, request, cycle(many))
    times = interleaved(timers, site.run.rounds(9))
    ratios = {name: times[name, "many"] / times[name, "few"] for name in requests}
    measured = ", ".join(f"{name} {ratio:.2f}×" for name, ratio in ratios.items())
    return Figure(f"Growth: {what}", measured, "1.25×", max(ratios.values()) <= 1.25)
