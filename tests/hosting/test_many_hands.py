import os
import random
import re
from concurrent.futures import ThreadPoolExecutor

from tests.hosting.hands import FULL, Player, command, earning

CLIENTS = 8
COMMANDS = 2_000 if FULL else 200


def _mixed(number, dice):
    return dice.choice(
        [
            earning(dice.randint(1, 9)),
            earning(dice.randint(1, 9)),
            command("damage", amount=1),
            command("heal", amount=1),
            command("add_item", name=f"Pebble {number}"),
            command("set", key="str.base", value=dice.randint(10, 20), revision=number + 1),
        ]
    )


def test_every_acknowledged_command_counts_once(installation):
    server = installation(*(["--workers", "2"] if "DATABASE_URL" in os.environ else [])).start()
    player, dice = Player(server), random.Random(7)
    commands = [_mixed(number, dice) for number in range(COMMANDS)]
    # A repeat comes right behind the first, so that the two race.
    sent = [each for each in commands for _ in range(dice.choice([1, 1, 1, 2]))]

    with ThreadPoolExecutor(CLIENTS) as clients:
        answers = list(zip(sent, clients.map(player.send, sent), strict=True))

    for each, answer in answers:
        assert answer.status_code == 200 or (answer.status_code, each["command"]) == (409, "set"), answer.text
    done = {each["request_id"]: each for each, answer in answers if answer.status_code == 200}.values()
    assert player.revision() == 1 + len(done)
    assert player.money() == sum(each.get("by", 0) for each in done)
    pebbles = [item["name"] for item in player.export()["items"] if "name" in item]
    assert sorted(pebbles) == sorted(each["name"] for each in done if "name" in each)

    # Each line about money starts where the one before it ended, and the last ends at the sheet's sum.
    moves = [found for line in player.history() if (found := re.fullmatch(r"Metz.*: ([\d,]+) → ([\d,]+)", line))]
    befores, afters = ([int(move[side].replace(",", "")) for move in moves] for side in (1, 2))
    assert len(moves) == sum("by" in each for each in done)
    assert [*befores, player.money()] == [0, *afters]
    assert "ERROR" not in server.log.read_text()
