"""Reads an upload, and tells the kinds of file apart."""

from contextlib import suppress
from typing import Any

from django.http import HttpRequest

from rules import limits
from rules.documents import read_file, read_json
from rules.errors import Refused
from sheets.characters import campaign_files, foundry
from sheets.characters.campaign_files import CampaignArrival
from sheets.characters.files import Arrival
from sheets.characters.transfer import uploaded_bytes


def uploaded(request: HttpRequest) -> Any:
    content = uploaded_bytes(request, campaign_files.FILE_BYTES)
    if not content.strip():
        raise Refused("This file is empty.", "file")
    if len(content) > campaign_files.FILE_BYTES:
        sizes = limits.FILE_BYTES // 10**6, campaign_files.FILE_BYTES // 10**6
        raise Refused("A file can be at most {} MB, or {} MB for a campaign.".format(*sizes), "file")
    if len(content) > limits.FILE_BYTES:
        with suppress(Refused):
            if campaign_files.is_campaign(large := read_json(content)):
                return large
    try:
        return read_file(content)
    except Refused as error:
        raise Refused(error.message, "file") from error


def read_any(content: Any) -> Arrival | CampaignArrival:
    return CampaignArrival.read(content) if campaign_files.is_campaign(content) else read_character(content)


def read_character(content: Any) -> Arrival:
    if campaign_files.is_campaign(content):
        raise Refused("This is a campaign file, not a character.", "file")
    if not foundry.is_actor(content):
        return Arrival.read(content)
    document, notices = foundry.convert(content)
    return Arrival.read(document).noting(notices)
