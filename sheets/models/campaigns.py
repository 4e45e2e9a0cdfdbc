import uuid

from django.db import models
from django.urls import reverse

from rules.models import Release
from rules.releases import ruleset_of
from rules.ruleset import Ruleset
from sheets.models.accounts import User, new_secret


class CampaignManager(models.Manager["Campaign"]):
    def get_queryset(self) -> models.QuerySet["Campaign"]:
        return super().get_queryset().filter(deleted=None)


class Campaign(models.Model):
    id = models.UUIDField(primary_key=True, default=uuid.uuid4)
    name = models.CharField(max_length=200)
    founder = models.ForeignKey(User, on_delete=models.CASCADE, related_name="founded")
    release = models.ForeignKey(Release, on_delete=models.PROTECT, related_name="+")
    invite = models.CharField(max_length=64, null=True, unique=True, default=new_secret)  # noqa: DJ001
    gm_notes = models.TextField(default="", blank=True)
    created = models.DateTimeField(auto_now_add=True)
    deleted = models.DateTimeField(null=True)

    objects = CampaignManager()
    with_deleted = models.Manager["Campaign"]()

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("campaign", args=[self.id])

    @property
    def ruleset(self) -> Ruleset:
        return ruleset_of(self.release_id)


class Member(models.Model):
    campaign = models.ForeignKey(Campaign, on_delete=models.CASCADE, related_name="members")
    user = models.ForeignKey(User, on_delete=models.CASCADE, related_name="memberships")
    is_gm = models.BooleanField(default=False)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["campaign", "user"], name="one_membership")]

    def __str__(self) -> str:
        return f"{self.user} in {self.campaign}"
