from sheets.models.accounts import SignInLink, Token, User
from sheets.models.campaigns import Campaign, Member
from sheets.models.characters import Change, Character, Example
from sheets.models.chronicle import CampaignEvent

__all__ = ["Campaign", "CampaignEvent", "Change", "Character", "Example", "Member", "SignInLink", "Token", "User"]
