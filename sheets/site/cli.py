"""The `statwright` command. Each subcommand imports what it needs, so that `compute` starts without Django."""

import argparse
import json
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from rules.errors import Refused
from sheets.site.garbage import collect_less_often


@contextmanager
def _django() -> Iterator[None]:
    import django
    from django.db import Error

    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "sheets.site.settings")
    os.umask(0o077)  # The database and its backups are for their owner alone.
    django.setup()
    try:
        yield
    except Error as error:
        raise Refused(f"The database cannot be used: {' '.join(str(error).split())}") from error


@_django()
def serve(args: argparse.Namespace) -> None:
    from sheets.site import server

    server.serve(args.host, args.port, args.workers)


@_django()
def add_user(args: argparse.Namespace) -> None:
    from sheets.accounts import hosting
    from sheets.site.server import prepare

    prepare()
    print(json.dumps(hosting.add_user(args.name)))


@_django()
def sign_in(args: argparse.Namespace) -> None:
    from sheets.accounts import hosting
    from sheets.site.server import prepare

    prepare()
    print(json.dumps(hosting.new_link(args.name)))


@_django()
def back_up(args: argparse.Namespace) -> None:
    from sheets.site import backups

    backups.back_up(args.file)
    print(f"Backed up to {args.file}")


@_django()
def restore(args: argparse.Namespace) -> None:
    from sheets.site import backups

    if kept := backups.restore(args.file, args.overwrite):
        print(f"The data that was here is in {kept}")
    print(f"Restored {args.file}")


def odds(args: argparse.Namespace) -> None:
    from combat import odds_command

    odds_command.odds(args)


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
    from rules.checks.ruleset import check_ruleset
    from rules.fixtures import folders
    from rules.offline import examples, ruleset_named

    for key in args.rulesets or folders():
        ruleset = ruleset_named(key)
        check_ruleset(ruleset)
        print(f"{key}: {len(ruleset.entries)} entries, {len(examples(folders()[key], ruleset))} examples")


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="statwright", description="A character sheet for tabletop games.")
    commands = parser.add_subparsers(title="commands")

    command = commands.add_parser("serve", help="migrate, load the rulesets and serve (the default)")
    command.add_argument("--host", default="127.0.0.1", help="0.0.0.0 lets other devices in")
    command.add_argument("--port", type=int, default=8000)
    command.add_argument("--workers", type=int, default=1, metavar="N", help="processes to run, on PostgreSQL")
    command.set_defaults(run=serve)

    command = commands.add_parser("backup", help="write all the data to a new file, even while the server runs")
    command.add_argument("file", type=Path, metavar="FILE")
    command.set_defaults(run=back_up)

    command = commands.add_parser("restore", help="check a backup, and put its data in place")
    command.add_argument("file", type=Path, metavar="FILE")
    command.add_argument("--overwrite", action="store_true", help="replace the data that is here, after backing it up")
    command.set_defaults(run=restore)

    command = commands.add_parser("adduser", help="make an account, and print its token and sign-in link")
    command.add_argument("name", metavar="NAME")
    command.set_defaults(run=add_user)

    command = commands.add_parser("signin", help="print a new sign-in link for an account")
    command.add_argument("name", metavar="NAME")
    command.set_defaults(run=sign_in)

    command = commands.add_parser("odds", help="print the exact odds of one attack action")
    command.add_argument("attacker", type=Path, metavar="ATTACKER")
    command.add_argument("target", type=Path, metavar="TARGET")
    command.add_argument("--weapon", required=True, metavar="ID")
    command.add_argument("--option", action="append", default=[], dest="options", metavar="KEY=VALUE")
    command.set_defaults(run=odds)

    command = commands.add_parser("compute", help="print each character file's sheet as one JSON line")
    command.add_argument("--explain", action="store_true", help="add the terms of every value")
    command.add_argument("files", nargs="+", type=Path, metavar="FILE")
    command.set_defaults(run=compute)

    command = commands.add_parser("check", help="check rulesets' fixtures, without loading them")
    command.add_argument("rulesets", nargs="*", metavar="RULESET")
    command.set_defaults(run=check_rulesets)
    return parser


def main() -> int:
    collect_less_often()
    args = _parser().parse_args(sys.argv[1:] or ["serve"])
    try:
        args.run(args)
    except Refused as error:
        print(f"statwright: {error}", file=sys.stderr)
        return 1
    return 0
