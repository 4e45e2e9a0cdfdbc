from django.db import models

from rules.models import Release
from sheets.models.accounts import User
from sheets.models.campaigns import Campaign


class CampaignEvent(models.Model):
    """A line of a campaign's history that is no change to a character, such as a new member."""

    campaign = models.ForeignKey(Campaign, on_delete=models.CASCADE, related_name="events")
    user = models.ForeignKey(User, null=True, on_delete=models.SET_NULL, related_name="+")
    summary = models.TextField()
    secret = models.BooleanField(default=False, help_text="Whether only GMs see it.")
    rules_before = models.ForeignKey(Release, null=True, on_delete=models.PROTECT, related_name="+", db_index=False)
    rules_after = models.ForeignKey(Release, null=True, on_delete=models.PROTECT, related_name="+", db_index=False)
    """Only a change of rules has these two, and can be taken back."""
    undone = models.BooleanField(default=False)
    created = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return self.summary
