"""The GM's hidden dice, by commit and reveal.

`commitment` and `face` can never change: players check old games with them.
"""

from __future__ import annotations

import hashlib
import hmac
import re
from collections.abc import Sequence
from typing import NamedTuple

from adjudicator.engine.drafts import Line, Section
from adjudicator.text.phrases import say

# The draft's lines, as a check finds them in the thread, in any language.
POSTED_HASH = re.compile(r"\bsha256:\s*((?:[0-9a-f]\s*){64})")
POSTED_SEED = re.compile(r"\bseed:\s*((?:[0-9a-f]\s*){64})")
POSTED_ROLL = re.compile(r"\broll (\S+) d([1-9][0-9]{0,8}) is ([0-9]{1,9})")
# The keys of the lines that give the hash and the seed.
PROMISE, SEED = "hidden.promise", "hidden.seed"


class HiddenRoll(NamedTuple):
    event: str
    sides: int
    face: int


def commitment(seed: str) -> str:
    return hashlib.sha256(seed.encode()).hexdigest()


def face(seed: str, event: str, sides: int) -> int:
    digest = hmac.digest(seed.encode(), event.encode(), "sha256")
    return int.from_bytes(digest, "big") % sides + 1


def event_id(*parts: object) -> str:
    """Letters and digits only, so that no board's markup alters it."""
    return "/".join("".join(filter(str.isalnum, str(part))) or "0" for part in parts)


def promise(seed_hash: str) -> Section:
    return Section(None, [Line(say(PROMISE, hash=seed_hash), once=True, exact=True)])


def disclosure(seed: str, rolls: Sequence[HiddenRoll]) -> Section:
    lines = [say(SEED, seed=seed), say("hidden.check")]
    lines += [say("hidden.roll", **roll._asdict()) for roll in rolls]
    return Section(say("hidden.heading"), [Line(line, once=True, exact=True) for line in lines])
