"""«На 2 хода», «со следующего хода»: for how long a ruling holds."""

from __future__ import annotations

import re

from adjudicator.games.metro.state.decrees import Term
from adjudicator.reading.gm import numbers
from adjudicator.reading.gm.cues import COMMON, Cues

CUES = Cues("adjudicator.games.metro", "decrees")
_LONGEST = 10_000


def folded(text: str) -> str:
    """In lower case, with cardinal numbers in figures, and without the GM's reason."""
    text = " ".join(text.lower().translate(COMMON.folding).split()).rstrip(".!;")
    for one in reversed(numbers.find(text)):
        if one.spelt or one.ordinal:
            is_turn = CUES.pattern("bare.turns").match(f"1{text[one.end :]}")
            if is_turn or not (one.ordinal and one.spelt):
                sign = {1: "+", -1: "-", 0: ""}[one.sign]
                text = f"{text[: one.start]}{sign}{one.text}{text[one.end :]}"
    return CUES.pattern("cue.reason").sub(" ", text).strip()


def without(text: str, found: re.Match[str]) -> str:
    return f"{text[: found.start()].rstrip()} {text[found.end() :].lstrip()}".strip(" ,")


def cut(text: str, turn: int, *, bare: bool = False) -> tuple[str, Term]:
    """The folded text without its term, and that term. One that is unclear or already over is
    left in the text. With `bare`, «три хода» needs no preposition.
    """
    kinds = [f"term.{kind}" for kind in CUES.kinds("term")] + ["bare.turns"] * bare
    kind, rest, values = _first(kinds, text)
    start, rest, more = _first([f"since.{kind}" for kind in CUES.kinds("since")], rest)
    now, n = max(turn, 1), values.get("n", 0)
    is_next = start == "next" or kind in ("next", "next_few")
    first = values.get("since") or more.get("n") or (turn + 1 if is_next else now)
    lengths = {"turns": n, "next_few": n, "two": 2, "this": 1, "next": 1}
    last = first + lengths[kind] - 1 if kind in lengths else n
    is_limited = kind not in ("", "for_good")
    if kind == "unclear" or first > _LONGEST:
        return text, Term()
    if is_limited and not max(now, first) <= last <= _LONGEST:
        return text, Term()
    return rest, Term(first if first > now else 0, last)


def _first(names: list[str], text: str) -> tuple[str, str, dict[str, int]]:
    for name in names:
        if found := CUES.pattern(name).search(text):
            values = {key.rstrip("_"): int(n[:9]) for key, n in found.groupdict().items() if n}
            return name.partition(".")[2], without(text, found), values
    return "", text, {}
