from datetime import UTC, datetime

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from sheets.campaigns import founding


@pytest.fixture
def paths(gm, campaign, kessa, run):
    run(kessa, "add_item", name="Żółć (1+1)")
    founding.rename(gm, campaign.id, "Żółty")
    run(kessa, "damage", gm, amount=1)
    return f"characters/{kessa.id}/history/", f"campaigns/{campaign.id}/history/"


def test_only_the_page_is_read_from_the_database(api, owner, paths):
    for path, revisions in zip(paths, ([3, 2, 1], [3, 0, 2, 1]), strict=True):
        with CaptureQueriesContext(connection) as queries:
            pages = [api(owner).get(path, limit=2, offset=offset).json() for offset in (0, 2)]
        assert [line["revision"] for page in pages for line in page["results"]] == revisions
        assert pages[0]["count"] == len(revisions) and pages[1]["next"] is None
        reads = [query["sql"] for query in queries if "sheets_change" in query["sql"]]
        assert reads and all("COUNT(" in sql or "LIMIT" in sql for sql in reads)


@pytest.mark.parametrize(
    ("query", "counts"),
    [({"search": "żÓŁ"}, [1, 2]), ({"search": " (1+"}, [1, 1]), ({"search": "."}, [0, 0]), ({"who": "gm"}, [1, 2])],
)
def test_lines_are_filtered(api, owner, paths, query, counts):
    assert [api(owner).get(path, **query).json()["count"] for path in paths] == counts


def test_a_time_gives_the_revision_that_stood_then(api, owner, kessa, paths):
    kessa.changes.filter(revision__lte=2).update(created=datetime(2025, 3, 1, 12, tzinfo=UTC))
    assert api(owner).get(paths[0], until="2025-03-01T21:00+09:00").json()["results"][0]["revision"] == 2
    for until in ("soon", "2025-03-01T21:00", "0001-01-01T00:00+09:00"):
        assert api(owner).get(paths[0], until=until).json()["field"] == "until"


def test_names_are_found_in_any_case_in_any_alphabet(api, owner, make, paths):
    make("srd5", name="Żółć")
    assert [api(owner).get(path, search="żÓŁ").json()["count"] for path in ("characters/", "campaigns/")] == [1, 1]
