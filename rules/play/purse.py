"""Paying and being paid, exactly, in a ruleset's coins."""

import math

from rules.datatypes import from_json, to_text
from rules.errors import Refused
from rules.numbers import Fraction, Number
from rules.play.draft import Draft
from rules.ruleset import Ruleset
from rules.schema.layout import Coin


def _worth(coin: Coin) -> Number:
    worth: Number = from_json(coin.worth, "number")
    return worth


def show_price(ruleset: Ruleset, amount: Number) -> str:
    """In the largest everyday coin that makes it a whole number."""
    coins = sorted((coin for coin in ruleset.about.coins if coin.change), key=_worth, reverse=True)
    if not coins:
        return to_text(amount)
    coin = next((coin for coin in coins if amount % _worth(coin) == 0), coins[-1])
    return f"{to_text(Fraction(amount, _worth(coin)))} {coin.name}"


def pay(draft: Draft, amount: Number) -> None:
    """Pays in the largest coins that fit, then breaks the smallest that is enough, and takes the change."""
    if amount <= 0:
        receive(draft, -amount)
        return
    coins = sorted(draft.ruleset.about.coins, key=_worth, reverse=True)
    purse = sum(max(draft.input(coin.input), 0) * _worth(coin) for coin in coins)
    if purse < amount:
        costs, holds = show_price(draft.ruleset, amount), show_price(draft.ruleset, purse)
        raise Refused(f"That costs {costs}, and the purse holds {holds}.", "price")
    owed = amount
    for coin in coins:
        wanted = Fraction(owed, _worth(coin))
        whole = draft.ruleset.inputs[coin.input].whole
        spent = min(max(draft.input(coin.input), 0), math.floor(wanted) if whole else wanted)
        draft.adjust(coin.input, -spent)
        owed -= spent * _worth(coin)
    if owed:
        broken = next(coin for coin in reversed(coins) if draft.input(coin.input) * _worth(coin) >= owed)
        draft.adjust(broken.input, -1)
        receive(draft, _worth(broken) - owed)


def receive(draft: Draft, amount: Number) -> None:
    due = amount
    for coin in sorted((coin for coin in draft.ruleset.about.coins if coin.change), key=_worth, reverse=True):
        count = Fraction(due, _worth(coin))
        given = math.floor(count) if draft.ruleset.inputs[coin.input].whole else count
        draft.adjust(coin.input, given)
        due -= given * _worth(coin)
    if due:
        raise Refused("No coins make exactly that amount.", "price")
