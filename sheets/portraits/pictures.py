"""Turns an uploaded picture into a portrait. Only its pixels survive: no metadata, and none of its own bytes."""

from base64 import b64encode
from contextlib import suppress
from io import BytesIO
from typing import NamedTuple

from PIL import ExifTags, Image, ImageOps

from rules import limits
from rules.errors import Refused

SIDE = 320
PIXELS = 25_000_000
_THUMBNAIL_SIDE = 112
_FORMATS = ("JPEG", "PNG", "WEBP", "GIF")
_TOO_MANY_PIXELS = f"A picture can have at most {PIXELS // 10**6} million pixels."


class Picture(NamedTuple):
    image: bytes
    """A PNG, which loses nothing however often it is exported and imported."""
    thumbnail: str


def read_picture(content: bytes, field: str = "file") -> Picture:
    if len(content) > limits.FILE_BYTES:
        raise Refused(f"A picture can be at most {limits.FILE_BYTES // 10**6} MB.", field)
    try:
        with Image.open(BytesIO(content), formats=_FORMATS) as original:
            original.draft("RGB", (2 * SIDE, 2 * SIDE))  # A JPEG is then decoded at a fraction of its size.
            if original.width * original.height > PIXELS:
                raise Image.DecompressionBombError
            square = _square(original)
    except Image.DecompressionBombError as error:
        raise Refused(_TOO_MANY_PIXELS, field) from error
    except Exception as error:  # Pillow's readers fail on damaged data in many ways.
        raise Refused("That is not a JPEG, PNG, WebP or GIF picture, or it is damaged.", field) from error
    thumbnail = _encoded(square.resize((_THUMBNAIL_SIDE, _THUMBNAIL_SIDE), Image.Resampling.LANCZOS), "WEBP")
    return Picture(_encoded(square, "PNG"), "data:image/webp;base64," + b64encode(thumbnail).decode())


def _square(original: Image.Image) -> Image.Image:
    # A face is usually in the upper part of a tall picture.
    cut = ImageOps.fit(_upright(original), (SIDE, SIDE), Image.Resampling.LANCZOS, centering=(0.5, 0.2))
    square = Image.new("RGB", cut.size, "white")
    square.paste(cut, mask=cut)
    return square


def _upright(original: Image.Image) -> Image.Image:
    """Turning a picture writes its metadata anew, which fails if any is damaged. So only the orientation is kept."""
    pixels = original.convert("RGBA")
    pixels.info.clear()
    with suppress(Exception):
        pixels.getexif()[ExifTags.Base.Orientation] = original.getexif().get(ExifTags.Base.Orientation, 1)
        ImageOps.exif_transpose(pixels, in_place=True)
    return pixels


def _encoded(image: Image.Image, format_: str) -> bytes:
    stream = BytesIO()
    image.save(stream, format_)
    return stream.getvalue()
