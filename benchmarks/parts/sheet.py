"""One character's requests, through the page and REST, for every ruleset and size."""

from collections.abc import Callable, Iterator
from random import Random

from benchmarks.characters import SIZES
from benchmarks.client import Answer, Player
from benchmarks.figures import Figure, at_most, over_floor, spread
from benchmarks.parts.odds import WEAPON, armed
from benchmarks.site import COUNT_QUERIES, Site
from benchmarks.timing import interleaved
from rules.fixtures import folders
from rules.offline import ruleset_named

Request = Callable[[Player], Answer]
_RESULTS_ONLY = {"HX-Request": "true", "HX-Target": "results"}


def rest_sheet(player: Player) -> Answer:
    return player.client.get(f"{player.api}sheet/")


def _compare(site: Site, players: list[Player], request: Request, floor: str) -> tuple[list[float], float]:
    """Each player's time, and the floor's. A floor request goes before every other."""
    timers = {}
    for index, player in enumerate(players):
        timers["floor", index] = site.floors()[floor]
        timers["own", index] = lambda player=player: request(player).ms
    times = interleaved(timers, site.run.rounds(9))
    floors = sorted(times["floor", index] for index in range(len(players)))
    return [times["own", index] for index in range(len(players))], floors[len(floors) // 2]


def measure(site: Site) -> Iterator[Figure]:
    for floor, time in interleaved(site.floors(), site.run.rounds(40)).items():
        yield at_most(f"The floor: {floor}", [time], "ms")
    by_size = {size: site.players(size) for size in SIZES}
    everyone = [player for players in by_size.values() for player in players]

    def rows(what: str, request: Request, floor: str, **target: float) -> Iterator[Figure]:
        for size, players in by_size.items():
            yield over_floor(f"{what}, {size}", *_compare(site, players, request, floor), **target)

    yield from rows("Edit through the page", Player.edit_on_page, "page write", ratio=2)
    edits = [player.edit_on_page(COUNT_QUERIES) for player in everyone]
    unzipped = f"{spread(len(edit.text.encode()) / 1000 for edit in edits)} kB unzipped"
    yield at_most("Edit through the page, answer", (len(edit.wire) / 1000 for edit in edits), "kB", 4, unzipped)
    yield at_most("Edit through the page, queries", (int(edit.headers["Queries"]) for edit in edits), "queries", 8)
    yield from rows("Edit by REST", Player.edit_by_rest, "REST write")
    yield from rows("REST sheet", rest_sheet, "REST", ratio=1.5)
    counted = [site.client.get(f"{player.api}sheet/", COUNT_QUERIES) for player in everyone]
    yield at_most("REST sheet, queries", (int(answer.headers["Queries"]) for answer in counted), "queries", 3)
    yield from rows("Sheet page", Player.open, "page", limit=20)
    yield from _searches(site, by_size["typical"])
    yield _odds(site)


def _searches(site: Site, players: list[Player]) -> Iterator[Figure]:
    random = Random(site.run.seed)
    keys = {player: list(ruleset_named(player.document["ruleset"]).refs["item"]) for player in players}

    def typed(player: Player) -> str:
        return random.choice(keys[player])[: random.randint(2, 5)]

    def on_page(player: Player) -> Answer:
        return site.client.get(f"{player.url}choose/item/?q={typed(player)}", _RESULTS_ONLY)

    def by_rest(player: Player) -> Answer:
        return site.client.get(f"{player.api}entries/?limit=25&search={typed(player)}")

    yield over_floor("Catalogue search through the page", *_compare(site, players, on_page, "page"), limit=10)
    yield over_floor("Catalogue search by REST", *_compare(site, players, by_rest, "REST"), limit=10)


def _odds(site: Site) -> Figure:
    players = [Player(site.client, next(armed(ruleset_named(key), site.run.seed))[1]) for key in folders()]

    def odds(player: Player) -> Answer:
        return site.client.post(f"{player.api}odds/", {"weapon": WEAPON, "defense": {}})

    return over_floor("Odds by REST, first catalogue weapon", *_compare(site, players, odds, "REST"), limit=50)
