"""A portrait is kept in the database, so that a backup holds it."""

from django.db import models

from sheets.models.characters import Character


class Portrait(models.Model):
    character = models.OneToOneField(Character, primary_key=True, on_delete=models.CASCADE, related_name="portrait")
    image = models.BinaryField(help_text="A square PNG.")
    thumbnail = models.TextField(help_text="A data URL. The page holds it, so it needs no rights of its own.")

    def __str__(self) -> str:
        return f"Portrait of {self.character}"
