"""Small characters of the SRD."""

from rules.offline import sheet_of

SCORES = {"str.base": 16, "dex.base": 14, "con.base": 14, "int.base": 12, "wis.base": 16, "cha.base": 14}


def hero(picks=(), inputs=(), items=(), effects=(), overrides=(), **classes):
    """hero(monk=2, rogue=1, picks={"skills": "stealth insight"}); with no class named, a fighter."""
    return sheet_of(
        {
            "format": 1,
            "ruleset": "srd5",
            "name": "Tam",
            "inputs": SCORES | dict(inputs),
            "picks": {slot: keys.split() for slot, keys in dict(picks).items()},
            "levels": [{"entry": key} for key, count in (classes or {"fighter": 1}).items() for _ in range(count)],
            "items": list(items),
            "effects": [{"entry": effect} for effect in effects],
            "overrides": dict(overrides),
        }
    )
