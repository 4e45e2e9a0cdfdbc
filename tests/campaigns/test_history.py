"""Who changed what, reverting it, and the sheet as it was."""

from datetime import UTC, datetime

import pytest

from sheets.history import lines, past
from sheets.rights import Access
from tests.campaigns.helpers import fresh, held, item_id, money, url, value, words


def test_a_line_says_who_changed_what(gm, owner, kessa, run, client_of):
    run(kessa, "add_item", gm, name="<i>Idol</i>", quantity=2)
    page = client_of(owner).get(url("character-history", kessa))
    assert "Added 2 × <i>Idol</i> gm ·" in words(page) and "<i>" not in page.text


def test_a_campaigns_history_shows_each_member_what_they_may_read(gm, owner, fellow, campaign, kessa, run, client_of):
    run(kessa, "add_item", name="Diary")
    client_of(gm).post(url("rename-campaign", campaign), {"name": "Blue Dust"})
    for user, sees_diary in ((gm, True), (owner, True), (fellow, False)):
        text = words(client_of(user).get(url("campaign-history", campaign)))
        assert "Red Dust → Blue Dust" in text and ("Kessa: Added Diary" in text) == sees_diary


def test_reverting_an_old_change_keeps_the_later_ones(owner, kessa, run, client_of):
    run(kessa, "damage", amount=3)
    revert = url("revert", kessa, kessa.revision)
    run(kessa, "damage", amount=2)
    run(kessa, "adjust", key="money.metz", by=7)
    assert [client_of(owner).post(revert).status_code for _ in range(2)] == [204, 409]
    assert (value(kessa, "hp.current"), money(kessa)) == (11, 7)
    assert "Taken back" in words(client_of(owner).get(url("character-history", kessa)))


def test_a_revert_that_is_blocked_names_the_later_change(gm, owner, kessa, run, client_of):
    run(kessa, "add_item", entry="backpack", name="Sack")
    revert = url("revert", kessa, kessa.revision)
    run(kessa, "add_item", gm, name="Idol", inside=item_id(kessa, "Sack"))
    answer = client_of(owner).post(revert)
    assert answer.status_code == 409 and "depends on it: “Added Idol”, by gm" in words(answer)
    client_of(owner).post(url("revert", kessa, kessa.revision))
    assert client_of(owner).post(revert).status_code == 204 and not held(kessa, "Sack")


def test_every_past_sheet_is_the_one_that_stood_then(gm, kessa, brann, run):
    stood = {kessa.revision: kessa.sheet()}
    for command, fields in [
        ("damage", {"amount": 3}),
        ("add_item", {"name": "Idol", "inside": "pack"}),
        ("set", {"key": "name", "value": "Kess"}),
        ("set_secret", {"item": "rifle", "modifiers": [{"target": "td", "add": 1}]}),
        ("add_level", {"entry": "vanguard"}),
        ("give", {"item": "pack", "to": brann.id}),
        ("undo", {}),
        ("override", {"key": "speed", "value": 9}),
        ("remove_item", {"item": "rifle"}),
    ]:
        sheet = run(kessa, command, gm, **fields)
        stood[kessa.revision] = sheet
    for revision, sheet in stood.items():
        then = past.as_it_was(Access(kessa, gm), revision)[0].sheet
        assert (then.values, then.character["name"]) == (sheet.values, sheet.character["name"])


@pytest.mark.parametrize(
    ("day", "zone", "revision"),
    [("2025-03-01", "", 1), ("2025-03-03", "UTC", 2), ("2025-03-03", "Asia/Tokyo", 1), ("9999-12-31", "../x", 3)],
)
def test_a_date_gives_the_sheet_at_the_end_of_that_day(owner, kessa, run, client_of, day, zone, revision):
    run(kessa, "damage", amount=3)
    run(kessa, "damage", amount=2)
    kessa.changes.filter(revision=1).update(created=datetime(2025, 3, 1, 12, tzinfo=UTC))
    kessa.changes.filter(revision=2).update(created=datetime(2025, 3, 3, 22, tzinfo=UTC))
    page = client_of(owner).get(url("character-history", kessa), {"date": day, "zone": zone}, follow=True)
    assert page.redirect_chain[0][0] == url("past-sheet", kessa, revision)
    assert "the sheet as it was" in words(page) and not page.context["editable"]
    assert fresh(kessa).revision == 3


@pytest.mark.parametrize(("day", "cause"), [("2001-01-01", "had not been made by then"), ("soon", "Choose a date")])
def test_a_bad_date_names_the_cause(owner, kessa, client_of, day, cause):
    answer = client_of(owner).get(url("character-history", kessa), {"date": day})
    assert answer.status_code == 400 and cause in words(answer)


def test_paging_gives_every_line_once(owner, kessa, run):
    for _ in range(4):
        run(kessa, "damage", amount=1)
    pages = [lines.page_of(lines.of_character(Access(kessa, owner)), number, size=2) for number in (1, 2, 3)]
    assert [line.revision for page in pages for line in page.lines] == [5, 4, 3, 2, 1]
    assert [page.has_older for page in pages] == [True, True, False]


def test_revert_is_offered_to_those_who_may_use_it(gm, owner, fellow, campaign, kessa, stash, run):
    run(kessa, "damage", gm, amount=1)
    run(kessa, "give", gm, item="pack", to=stash.id)
    run(kessa, "give", owner, item="rifle", to=stash.id)

    def offered(user):
        page = lines.page_of(lines.of_campaign(campaign.members.get(user=user)))
        return {(line.character, line.revision) for line in page.lines if line.can_revert}

    assert offered(fellow) == set()
    assert offered(owner) == {("Kessa", 2), ("Kessa", 4), (stash.name, 3)}
    assert offered(gm) - offered(owner) == {("Kessa", 3), (stash.name, 2)}
