from django.apps import AppConfig
from django.contrib.auth.signals import user_logged_out


class SheetsConfig(AppConfig):
    name = "sheets"

    def ready(self) -> None:
        from sheets.campaigns import giving, glances, secrets  # noqa: F401  Two register their commands.
        from sheets.commands.writer import character_changed
        from sheets.live import events
        from sheets.models import chronicle  # noqa: F401

        character_changed.connect(events.on_character_changed)
        character_changed.connect(glances.on_character_changed)
        user_logged_out.connect(events.on_signed_out)
