"""A character is one document with a revision. Its history is rows."""

import uuid

from django.db import models
from django.urls import reverse

from rules.engine.sheet import Sheet, evaluate
from rules.models import Release
from rules.releases import ruleset_of
from rules.ruleset import Ruleset
from sheets.models.accounts import User
from sheets.models.campaigns import Campaign
from sheets.models.documents import DocumentField


class CharacterManager(models.Manager["Character"]):
    def get_queryset(self) -> models.QuerySet["Character"]:
        return super().get_queryset().filter(deleted=None)


class Character(models.Model):
    """Only `sheets.commands.writer` changes `document`, `release`, `name`, `revision` and `touched`."""

    class Role(models.TextChoices):
        PLAYER = "player"
        NPC = "npc"
        STASH = "stash"

    id = models.UUIDField(primary_key=True, default=uuid.uuid4)
    owner = models.ForeignKey(User, null=True, on_delete=models.CASCADE, related_name="characters")
    """None for a campaign's NPCs and its stash."""
    campaign = models.ForeignKey(Campaign, null=True, on_delete=models.SET_NULL, related_name="characters")
    role = models.CharField(max_length=10, choices=Role, default=Role.PLAYER)
    release = models.ForeignKey(Release, on_delete=models.PROTECT, related_name="+")
    name = models.CharField(max_length=200)
    document = DocumentField()
    revision = models.PositiveIntegerField(default=1)
    touched = models.JSONField(default=dict, help_text="The revision at which each field last changed.")
    hidden = models.BooleanField(default=False, help_text="An NPC that players do not know of.")
    retired = models.BooleanField(default=False)
    open_to_party = models.BooleanField(default=False, help_text="Whether fellow players see the whole sheet.")
    share_secret = models.CharField(max_length=64, null=True, unique=True)  # noqa: DJ001
    created = models.DateTimeField(auto_now_add=True)
    deleted = models.DateTimeField(null=True)

    objects = CharacterManager()
    with_deleted = models.Manager["Character"]()

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("sheet", args=[self.id])

    @property
    def ruleset(self) -> Ruleset:
        return ruleset_of(self.release_id)

    def sheet(self) -> Sheet:
        return evaluate(self.ruleset, self.document)


class Change(models.Model):
    UPDATE = "update"
    """The command by which a character outside any campaign takes a newer release."""
    STANDING_UPDATE = models.Q(command=UPDATE, release=models.F("character__release"), character__campaign=None)
    REVERTIBLE = models.Q(undone=False) & (~models.Q(patch=[]) | STANDING_UPDATE)

    character = models.ForeignKey(Character, on_delete=models.CASCADE, related_name="changes", db_index=False)
    revision = models.PositiveIntegerField()
    release = models.ForeignKey(Release, on_delete=models.PROTECT, related_name="+", db_index=False)
    user = models.ForeignKey(User, null=True, on_delete=models.SET_NULL, related_name="+")
    request_id = models.UUIDField(default=uuid.uuid4)
    command = models.CharField(max_length=40)
    summary = models.TextField(help_text="Empty for a request that changed nothing.")
    patch = models.JSONField(default=list)
    group = models.UUIDField(null=True, help_text="Shared by the changes that one command made to several characters.")
    relative = models.BooleanField(default=False, help_text="Whether its numbers can be taken back by subtraction.")
    secret = models.BooleanField(default=False, help_text="Whether only GMs see it.")
    reverts = models.PositiveIntegerField(null=True, help_text="The revision that it took back.")
    undone = models.BooleanField(default=False)
    created = models.DateTimeField(auto_now_add=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["character", "revision"], name="one_change_for_a_revision"),
            models.UniqueConstraint(fields=["character", "request_id"], name="one_change_for_a_request"),
        ]
        indexes = [models.Index(fields=["group"], name="change_groups", condition=models.Q(group__isnull=False))]

    def __str__(self) -> str:
        return self.summary


class ExampleManager(models.Manager["Example"]):
    def get_by_natural_key(self, ruleset: str, key: str) -> "Example":
        return self.get(ruleset=ruleset, key=key)


class Example(models.Model):
    """A character that anyone can take a copy of."""

    ruleset = models.CharField(max_length=100)
    key = models.CharField(max_length=100)
    summary = models.TextField(default="")
    document = models.JSONField()

    objects = ExampleManager()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["ruleset", "key"], name="one_example_for_a_key")]

    def __str__(self) -> str:
        return f"{self.ruleset} {self.key}"

    def natural_key(self) -> tuple[str, str]:
        return self.ruleset, self.key
