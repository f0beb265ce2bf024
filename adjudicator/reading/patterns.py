"""The regular expressions of `data/patterns.toml`."""

from __future__ import annotations

import re
from functools import cache

from adjudicator.text import resources


@cache
def pattern(name: str) -> re.Pattern[str]:
    patterns = resources.flatten(resources.table("adjudicator.reading", "patterns.toml"))
    return re.compile(patterns[name], re.IGNORECASE)
