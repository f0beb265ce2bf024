"""Orders that only the GM reads: a post's private field, the inbox, and sealed text."""

from __future__ import annotations

import re
from typing import NamedTuple

from parsers.post import Post

# Base32 in short runs: no board takes it for markup, and line breaks do no harm.
_ARMOUR = re.compile(r"\bSEALED([0-9]{1,3})\s((?:[a-z2-7\s]*))(?:\bEND\b)?")


class Letter(NamedTuple):
    """What a seal holds. The cipher proves no sender, so the post must match these."""

    author: str
    turn: int
    text: str


def seals(text: str) -> list[str]:
    """Each as `VERSION:CIPHERTEXT`."""
    return [f"{found[1]}:{''.join(found[2].split())}" for found in _ARMOUR.finditer(text)]


def without_seals(text: str) -> str:
    return _ARMOUR.sub("\n", text).strip()


def of_post(post: Post) -> list[str]:
    """Bold or not, but never in a quote."""
    if not any("SEALED" in span.text for span in post.spans):
        return []
    return seals("".join(text if own else "\n" for text, own in post.stretches(0)))
