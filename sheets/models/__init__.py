from sheets.models.accounts import SignInLink, Token, User
from sheets.models.campaigns import Campaign, Member
from sheets.models.characters import Change, Character, Example

__all__ = ["Campaign", "Change", "Character", "Example", "Member", "SignInLink", "Token", "User"]
