"""A fight, who is in it, and the steps that led to its present turn."""

import uuid

from django.db import models
from django.urls import reverse
from pydantic_core import from_json

from rules.engine.sheet import Sheet, evaluate
from sheets.campaigns.glances import Glance, glance_at
from sheets.models import Campaign, Character
from sheets.models.documents import text_of


class Encounter(models.Model):
    id = models.UUIDField(primary_key=True, default=uuid.uuid4)
    campaign = models.ForeignKey(Campaign, on_delete=models.CASCADE, related_name="encounters")
    name = models.CharField(max_length=200)
    round = models.PositiveIntegerField(default=0, help_text="0 while the GM prepares it, unseen by players.")
    turn = models.CharField(max_length=36, default="", help_text="The id of the character whose turn it is.")
    step = models.PositiveIntegerField(default=0, help_text="How many steps can be taken back.")
    clocks = models.JSONField(default=dict, help_text="For each timed effect, the turn that it counts from.")
    requests = models.JSONField(default=list, help_text="The latest request ids, by which a repeat is known.")
    revision = models.PositiveIntegerField(default=1)
    ended = models.BooleanField(default=False)
    created = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("encounter", args=[self.id])

    @property
    def running(self) -> bool:
        return self.round > 0 and not self.ended


class Combatant(models.Model):
    encounter = models.ForeignKey(Encounter, on_delete=models.CASCADE, related_name="combatants", db_index=False)
    character = models.ForeignKey(Character, on_delete=models.CASCADE, related_name="+")
    rolls = models.JSONField(default=list, help_text="Its initiative, and then the rolls that broke its ties.")
    hidden = models.BooleanField(default=False)
    extra = models.BooleanField(default=False, help_text="Made for this encounter, and deleted as it ends.")
    left = models.BooleanField(default=False, help_text="It keeps its place, where other effects may still expire.")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["encounter", "character"], name="one_place_in_a_fight")]

    def __str__(self) -> str:
        return self.character.name

    @property
    def key(self) -> str:
        """What turns, clocks and an effect's `until` call it."""
        return str(self.character_id)

    @property
    def text(self) -> str:
        """Its character's document, unparsed. A fight reads everyone's at once; a newcomer's is at hand."""
        return getattr(self, "stored_text", "") or text_of(self.character.document)

    def glance(self) -> Glance:
        return glance_at(self.character_id, self.character.release_id, self.text)

    def sheet(self) -> Sheet:
        return evaluate(self.character.ruleset, from_json(self.text))


class Step(models.Model):
    """One turn, or some hours: what is needed to take it back."""

    encounter = models.ForeignKey(Encounter, on_delete=models.CASCADE, related_name="steps", db_index=False)
    number = models.PositiveIntegerField()
    before = models.JSONField(help_text="The encounter's round, turn and clocks.")
    changes = models.JSONField(default=list, help_text="The ids of the changes that it made to characters.")
    said = models.JSONField(default=dict, help_text="What happened to each character, in words.")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["encounter", "number"], name="one_step_for_a_number")]

    def __str__(self) -> str:
        return f"Step {self.number}"


class Revelation(models.Model):
    """The GM lets a campaign's players see odds and steps against this character."""

    campaign = models.ForeignKey(Campaign, on_delete=models.CASCADE, related_name="+", db_index=False)
    character = models.ForeignKey(Character, on_delete=models.CASCADE, related_name="+")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["campaign", "character"], name="revealed_once")]

    def __str__(self) -> str:
        return f"{self.character} is revealed"
