"""`statwright odds ATTACKER TARGET --weapon ID [--option KEY=VALUE]...`"""

import argparse
import json
from pathlib import Path

from combat.attacks import build_attack, odds_json
from rules.errors import Refused
from rules.offline import sheet_of_file


def odds(args: argparse.Namespace) -> None:
    options = {}
    for option in args.options or ():
        key, equals, value = option.partition("=")
        if not equals:
            raise Refused(f"Write “{option}” as KEY=VALUE.", "--option")
        options[key.strip()] = value
    attacker, target = sheet_of_file(Path(args.attacker)), sheet_of_file(Path(args.target))
    try:
        attack = build_attack(attacker, args.weapon, [target], options)
    except Refused as error:
        if file := {"weapon": args.attacker, "target": args.target}.get(error.field):
            raise Refused(error.message, str(file)) from error
        raise
    print(json.dumps(odds_json(attack)))
