"""The roll log. An attack is a roll that also has steps and consequences."""

import uuid

from django.db import models

from sheets.models import Campaign, Change, Character, User


class LoggedRoll(models.Model):
    campaign = models.ForeignKey(Campaign, null=True, on_delete=models.CASCADE, related_name="+", db_index=False)
    user = models.ForeignKey(User, null=True, on_delete=models.SET_NULL, related_name="+", db_index=False)
    character = models.ForeignKey(Character, null=True, on_delete=models.SET_NULL, related_name="+")
    request_id = models.UUIDField(default=uuid.uuid4)
    name = models.CharField(max_length=200, default="", help_text="The character's name at the time.")
    result = models.JSONField(help_text="A `combat.dice.Rolled`.")
    private = models.BooleanField(default=False, help_text="For the GMs and whoever rolled.")
    veiled = models.BooleanField(default=False, help_text="Players see its total, but not an NPC's dice and bonus.")
    typed = models.BooleanField(default=False, help_text="Rolled with real dice.")
    created = models.DateTimeField(auto_now_add=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["user", "request_id"], name="one_roll_for_a_request")]
        indexes = [models.Index(fields=["campaign", "-id"], name="latest_rolls")]

    def __str__(self) -> str:
        return f"{self.result['label']}: {self.result['total']}"


class LoggedAttack(models.Model):
    roll = models.OneToOneField(LoggedRoll, primary_key=True, on_delete=models.CASCADE, related_name="attack")
    weapon = models.CharField(max_length=100)
    targets = models.JSONField(help_text="Each one's id and name. Empty for a typed defense.")
    defense = models.JSONField(default=dict, help_text="The typed numbers of a target that has no sheet.")
    options = models.JSONField()
    choices = models.JSONField(help_text="The options that were not the default, in words.")
    steps = models.JSONField()
    hit = models.BooleanField()
    consequences = models.JSONField()
    dismissed = models.BooleanField(default=False)
    applied = models.DateTimeField(null=True)
    change = models.ForeignKey(Change, null=True, on_delete=models.SET_NULL, related_name="+")

    def __str__(self) -> str:
        return str(self.roll)

    @property
    def state(self) -> str:
        if self.applied:
            return "undone" if self.change and self.change.undone else "applied"
        return "dismissed" if self.dismissed else "proposed" if self.consequences else "done"

    @property
    def struck(self) -> set[str]:
        """The ids of the targets that applying it would change."""
        return {self.targets[each["who"]]["id"] for each in self.consequences if each["who"] != "attacker"}
