"""The sheet's page and its panels, without a browser."""

import re
from html import unescape

import pytest

from rules.errors import Refused
from rules.fixtures import folders
from rules.releases import newest_release
from sheets.commands import writer
from sheets.models import Character, Example

MARKUP = '<img src=x onerror="alert(1)">'


def panels_of(html):
    return {unescape(address) for address in re.findall(r'data-panel="([^"]+)"', html)}


@pytest.mark.parametrize("ruleset", folders())
def test_every_panel_and_sum_of_an_example_opens(ruleset, owner, client_of):
    document = Example.objects.filter(ruleset=ruleset).last().document
    address = writer.create(document, newest_release(ruleset), owner).get_absolute_url()
    client = client_of(owner)
    html = client.get(address).text
    sums = {f"{address}explain/?key={key}" for key in re.findall(r'data-explain="([^"]+)"', html)}
    assert len(sums) > 20
    assert not [each for each in panels_of(html) | sums if client.get(each).status_code != 200]


def test_what_a_player_wrote_stays_text(make, owner, client_of):
    modifiers = [{"target": "ac", "add": 1}]
    character = make(
        "srd5",
        name=MARKUP,
        inputs={"notes": f"{MARKUP} [link](javascript:alert(1))"},
        items=[{"id": "odd", "name": MARKUP, "notes": MARKUP}],
        effects=[{"name": MARKUP, "modifiers": modifiers}],
        overrides={"ac": {"value": 3, "reason": MARKUP}},
    )
    client, address = client_of(owner), character.get_absolute_url()
    for each in [address, f"{address}explain/?key=ac", "/", *panels_of(client.get(address).text)]:
        html = client.get(each).text
        assert "<img src=x" not in html and 'href="javascript' not in html, each
    assert "&lt;img src=x" in client.get(f"{address}text/notes/").text


def test_rolls_in_a_list_go_by_their_names(make, owner, client_of):
    character = make("srd5", items=[{"id": "mail", "entry": "chain-mail", "state": "worn"}])
    client, address = client_of(owner), character.get_absolute_url()
    assert re.search(r'data-value="disadvantage">[^<]*Stealth', client.get(address).text)
    assert "Stealth" in client.get(f"{address}explain/?key=disadvantage").text


def test_scores_without_a_budget_are_unfinished_until_one_is_typed(make, run, owner, client_of):
    character, client = make("srd5"), client_of(owner)
    assert ">Ability scores</a>" in client.get(character.get_absolute_url()).text
    run(character, "set", key="str.base", value=15)
    assert ">Ability scores</a>" not in client.get(character.get_absolute_url()).text


def test_a_refusal_that_no_view_catches_is_no_server_fault(make, owner, client_of):
    character = make("source-code-lite")
    broken = [{"id": "e1", "name": "Hex", "modifiers": [{"target": "hp.max", "add": "1 / damage"}]}]
    Character.objects.filter(pk=character.pk).update(document=character.document | {"effects": broken})
    answer = client_of(owner).get(character.get_absolute_url(), headers={"Accept": "text/html"})
    assert answer.status_code == 400 and "divides by zero" in answer.text


def test_the_size_limit_counts_bytes_so_that_every_export_can_be_imported(make):
    items = [{"id": f"i{number}", "name": "Scroll", "notes": "龍" * 100_000} for number in range(17)]
    with pytest.raises(Refused, match="at most 5 MB"):
        make("source-code-lite", items=items)
