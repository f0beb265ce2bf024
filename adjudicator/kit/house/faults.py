"""What can be wrong with a rule, and the bounds that every rule is kept within."""

from __future__ import annotations

import difflib
from collections.abc import Iterable

from adjudicator.text.phrases import Phrase, say

MOST_RULES = 60
MOST_CHARACTERS = 8000
MOST_EXPRESSION = 600
MOST_DEPTH = 8
MOST_NESTING = 30
# Of things, and of triggers, actions and hooks, in one rule.
MOST_PARTS = 20
MOST_STEPS = 50_000
# Of all of one rule's runs at one moment, such as a close.
MOST_STEPS_AT_ONCE = 200_000
MOST_ITEMS = 1000
MOST_TEXT = 500
MOST_ROLLS = 300
MOST_LINES = 100
MOST_WAITING = 300
MOST_CHAINED = 200
LARGEST = 10**9
LARGEST_SETTING = 100_000


class RuleError(Exception):
    """A mistake in a rule's text, or a failure when it runs."""

    def __init__(self, key: str, /, **values: object) -> None:
        self.reason = say(f"house.fault.{key}", **values)
        # The innermost line that was being read or run.
        self.line: tuple[int, str] | None = None

    def at(self, number: int, text: str) -> RuleError:
        self.line = self.line or (number, text)
        return self

    @property
    def phrase(self) -> Phrase:
        if not self.line:
            return self.reason
        return say("house.at_line", n=self.line[0], text=self.line[1][:80], reason=self.reason)


def unknown(key: str, wrong: str, known: Iterable[str]) -> RuleError:
    names = sorted(set(known))
    near = difflib.get_close_matches(wrong, names, 1, 0.5)
    advice = say("house.nearest", name=near[0]) if near else say("house.known", names=names[:20])
    return RuleError(key, name=wrong[:60], advice=advice)
