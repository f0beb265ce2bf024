"""Orders that only the GM reads: a post's private field, the inbox, and sealed text."""

from __future__ import annotations

import re
from typing import NamedTuple

from parsers.post import Post

# Base32 in short runs: no board takes it for markup, and line breaks do no harm.
_ARMOUR = re.compile(r"\bSEALED([0-9]{1,3})\s((?:[a-z2-7\s]*))(?:\bEND\b)?")
# What is left of one whose first word, or more, was lost in copying.
_HEADLESS = re.compile(
    r"(?:\b(?i:s?e?a?l?e?d?)[ ]?1\s*|\b(?i:sealed)\s+|\b[a-z2-7]{1,31}\s+)?"
    r"((?:[a-z2-7]{32}\s+){3}[a-z2-7\s]*)(?:END\b)?"
)
# With its first letter apart, the search skips other text several times faster.
_RUN = re.compile(r"[a-z2-7][a-z2-7]{31}")
# The version that such a seal is given.
HEADLESS = "0"


class Letter(NamedTuple):
    """What a seal holds. The cipher proves no sender, so the post must match these."""

    author: str
    turn: int
    text: str
    # It opened, though it was not posted whole.
    damaged: bool = False


def seals(text: str) -> list[str]:
    """Each as `VERSION:CIPHERTEXT`."""
    whole = list(_ARMOUR.finditer(text))
    found = [(one[1], one[2]) for one in whole]
    # The rest of a seal that breaks off is no second one.
    if all(one[0].endswith("END") for one in whole):
        found += [(HEADLESS, one[1]) for one in _HEADLESS.finditer(_ARMOUR.sub("\n", text))]
    return [f"{version}:{''.join(digits.split())}" for version, digits in found]


def without_seals(text: str) -> str:
    text = _ARMOUR.sub("\n", text)
    return (_HEADLESS.sub("\n", text) if _RUN.search(text) else text).strip()


def of_post(post: Post) -> list[str]:
    """Bold or not, but never in a quote."""
    text = "\n".join([span.text for span in post.spans])
    if not ("SEALED" in text or _RUN.search(text)):
        return []
    return seals("".join(text if own else "\n" for text, own in post.stretches(0)))
