"""The commands' messages as the desk says them: in its language, and naming its own buttons."""

from __future__ import annotations

import re
from functools import cache

from adjudicator.text import resources

# Each rewording is searched for in the whole text, which may quote a player.
_MOST_CHARACTERS = 4000


def for_desk(message: str, language: str) -> str:
    message = message[:_MOST_CHARACTERS]
    for pattern, reworded in _rewordings(language):
        message = pattern.sub(reworded, message)
    return message


@cache
def _rewordings(language: str) -> list[tuple[re.Pattern[str], str]]:
    table = resources.table("adjudicator.desk", f"messages.{language}.toml")
    return [(re.compile(pattern), reworded) for pattern, reworded in table.items()]
