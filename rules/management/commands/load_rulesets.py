from typing import Any

from django.core.management import BaseCommand, CommandError

from rules.errors import Refused
from rules.loading import load_rulesets


class Command(BaseCommand):
    help = "Loads, checks and publishes the rulesets' fixtures. If any is refused, nothing changes."

    def handle(self, *args: Any, **options: Any) -> None:
        try:
            published = load_rulesets()
        except Refused as error:
            raise CommandError(str(error)) from error
        self.stdout.write(f"Published {', '.join(published)}." if published else "Every ruleset is up to date.")
