"""The `statwright` command. Each subcommand imports what it needs, so that `compute` starts without Django."""

import argparse
import json
import sys
from pathlib import Path

from rules.errors import Refused


def compute(args: argparse.Namespace) -> None:
    from rules.engine.explain import Explainer
    from rules.offline import sheet_of_file

    for file in args.files:
        sheet = sheet_of_file(file)
        answer = sheet.to_json()
        if args.explain:
            answer["explain"] = {key: [t.to_json() for t in terms] for key, terms in Explainer(sheet).all().items()}
        print(json.dumps(answer))


def check_rulesets(args: argparse.Namespace) -> None:
    from rules.check import check_ruleset
    from rules.fixtures import folders
    from rules.offline import examples, ruleset_named

    for key in args.rulesets or folders():
        ruleset = ruleset_named(key)
        check_ruleset(ruleset)
        print(f"{key}: {len(ruleset.entries)} entries, {len(examples(folders()[key], ruleset))} examples")


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="statwright", description="A character sheet for tabletop games.")
    commands = parser.add_subparsers(title="commands")

    command = commands.add_parser("compute", help="print each character file's sheet as one JSON line")
    command.add_argument("--explain", action="store_true", help="add the terms of every value")
    command.add_argument("files", nargs="+", type=Path, metavar="FILE")
    command.set_defaults(run=compute)

    command = commands.add_parser("check", help="check rulesets' fixtures, without loading them")
    command.add_argument("rulesets", nargs="*", metavar="RULESET")
    command.set_defaults(run=check_rulesets)
    return parser


def main() -> int:
    args = _parser().parse_args(sys.argv[1:] or ["serve"])
    try:
        args.run(args)
    except Refused as error:
        print(f"statwright: {error}", file=sys.stderr)
        return 1
    return 0
