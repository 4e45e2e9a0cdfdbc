"""In Chromium: the weight of a first visit, and the time from input to the painted number."""

from collections.abc import Iterator

from playwright.sync_api import Browser

from benchmarks.client import Player
from benchmarks.figures import Figure, at_most
from benchmarks.site import Site
from benchmarks.timing import percentile
from tests.live import chromium

_BYTES = """() => [...performance.getEntriesByType("navigation"), ...performance.getEntriesByType("resource")]
    .reduce((sum, entry) => sum + entry.transferSize, 0)"""
# A change event sends the edit at once, without the wait for more typing. A frame's timeout follows its paint.
_EDIT = """([key, value]) => new Promise((resolve, reject) => {
    const field = document.querySelector(`input[data-input="${key}"]`);
    const painted = () => requestAnimationFrame(() => setTimeout(() => resolve(performance.now() - start)));
    document.body.addEventListener("sheet-changed", painted, { once: true });
    setTimeout(() => reject(new Error("The sheet did not change.")), 10000);
    field.focus();
    const start = performance.now();
    field.value = value;
    for (const name of ["input", "change"]) field.dispatchEvent(new Event(name, { bubbles: true }));
})"""
_BETWEEN_KEYS_MS = 60


def measure(site: Site) -> Iterator[Figure]:
    with chromium() as browser:
        visits = [_visit(browser, site, player) for player in site.players()]
    times = [time for _, edits in visits for time in edits]
    yield at_most("First visit to a typical sheet, over the wire", (size / 1000 for size, _ in visits), "kB", 150)
    yield at_most("Input to painted number, 95th percentile", [percentile(times, 95)], "ms", 50)


def _visit(browser: Browser, site: Site, player: Player) -> tuple[int, list[float]]:
    with browser.new_context(base_url=site.server.url, viewport={"width": 1280, "height": 800}) as context:
        cookies = site.client.cookies.items()
        context.add_cookies([{"name": name, "value": value, "url": site.server.url} for name, value in cookies])
        page = context.new_page()
        page.goto(f"{player.url}#edit")
        page.wait_for_timeout(300)
        size, times = page.evaluate(_BYTES), []
        for _ in range(site.run.rounds(12)):
            times.append(page.evaluate(_EDIT, [player.key, next(player.values)]))
            page.wait_for_timeout(_BETWEEN_KEYS_MS)
    return size, times
