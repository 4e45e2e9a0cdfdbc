"""What every upload and every download has in common."""

from django.http import HttpRequest, HttpResponse
from django.utils.http import content_disposition_header
from django.utils.text import slugify

from rules import limits
from rules.errors import Refused

_NAME_LETTERS = 50
"""File systems take 255 bytes, and a letter can need four."""


def uploaded_bytes(request: HttpRequest, most: int = limits.FILE_BYTES) -> bytes:
    """At most one byte past the limit, so that the reader can tell that the file is too large."""
    if "file" not in request.FILES:
        raise Refused("Choose a file, and send it as “file”.", "file")
    content: bytes = request.FILES.getlist("file")[0].read(most + 1)
    return content


def file_stem(name: str) -> str:
    return slugify(name, allow_unicode=True)[:_NAME_LETTERS]


def file_response(content: bytes, content_type: str, filename: str, attachment: bool = True) -> HttpResponse:
    disposition = content_disposition_header(attachment, filename)
    headers = {"Content-Type": content_type, "Content-Disposition": disposition, "Cache-Control": "private, no-store"}
    return HttpResponse(content, headers=headers)
