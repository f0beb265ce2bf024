"""A player's picture as a flag: small, and with nothing of the file left but its pixels."""

from __future__ import annotations

import base64
import warnings
from io import BytesIO

MOST_MB = 4
_MOST_MEGAPIXELS = 16
_FORMATS = ("PNG", "JPEG", "GIF", "WEBP")
_SIZE = (120, 80)


class NoFlagError(Exception):
    """Its text says what is wrong with the picture."""


def encoded(data: bytes) -> str:
    """A PNG in base64."""
    from PIL import Image, ImageOps

    if len(data) > MOST_MB << 20:
        raise NoFlagError(f"it is over {MOST_MB} MB")
    try:
        with warnings.catch_warnings(action="ignore"):
            image = Image.open(BytesIO(data), formats=_FORMATS)
            if image.width * image.height > _MOST_MEGAPIXELS * 10**6:
                raise NoFlagError(f"it is over {_MOST_MEGAPIXELS} megapixels")
            small = ImageOps.fit(ImageOps.exif_transpose(image).convert("RGBA"), _SIZE)
    except (OSError, ValueError, SyntaxError, EOFError, Image.DecompressionBombError) as error:
        raise NoFlagError("it is not a whole PNG, JPEG, GIF or WebP") from error
    flag, out = Image.new("RGB", _SIZE, "white"), BytesIO()
    flag.paste(small, mask=small)
    flag.save(out, "PNG", optimize=True)
    return base64.b64encode(out.getvalue()).decode()
