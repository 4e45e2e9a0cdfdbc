from sheets.models.accounts import SignInLink, Token, User
from sheets.models.campaigns import Campaign, Member
from sheets.models.characters import Change, Character, Example
from sheets.models.chronicle import CampaignEvent
from sheets.models.portraits import Portrait

__all__ = [
    "Campaign",
    "CampaignEvent",
    "Change",
    "Character",
    "Example",
    "Member",
    "Portrait",
    "SignInLink",
    "Token",
    "User",
]
