"""The benchmarks report what they measured. No time is taken here."""

from benchmarks.__main__ import PAGE
from benchmarks.figures import BEGIN, END, at_most, over_floor, rewrite, table
from benchmarks.timing import interleaved, percentile


def test_the_slowest_value_decides_whether_a_target_is_met():
    columns = {
        "SQLite": [over_floor("Edit", [3.0, 4.0], 2.0, ratio=2), at_most("Queries", [7], "queries", 8)],
        "PostgreSQL": [over_floor("Edit", [3.0, 4.4], 2.0, ratio=2)],
    }
    assert table(columns).splitlines() == [
        "| What | Target | SQLite | PostgreSQL |",
        "| --- | --- | --- | --- |",
        "| Edit | 2× | 3.0–4.0 ms, 1.5–2.0× | 3.0–4.4 ms, 1.5–2.2× **missed** |",
        "| Queries | 8 queries | 7 queries |  |",
    ]


def test_timers_take_turns_and_their_first_round_is_left_out():
    clock = iter([900, 800, 1, 20, 3, 40, 2, 30]).__next__
    assert interleaved({"floor": clock, "edit": clock}, rounds=3) == {"floor": 2, "edit": 30}


def test_a_percentile_is_one_of_the_times():
    assert percentile(range(100, 0, -1), 95) == 95
    assert percentile([1, 2, 300], 99) == 300


def test_rewriting_the_page_replaces_only_its_figures(tmp_path):
    page, original = tmp_path / "performance.md", PAGE.read_text()
    page.write_text(original)
    rewrite(page, "New figures\n")
    assert page.read_text() == f"{original.split(BEGIN)[0]}{BEGIN}New figures\n{END}{original.split(END)[1]}"
