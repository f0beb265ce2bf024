"""Typed text that looks like a roll's result, even in disguise or with a part left out."""

from __future__ import annotations

import re
import tomllib
from functools import cache
from pathlib import Path
from typing import Any

# Stands for a real roll in the text that is searched.
ROLL_MARK = "\ufffc"
# Characters that take no room, and spaces of any width.
_UNSEEN = r"\xad\u0300-\u036f\u200b-\u200f\u2060-\u2064\ufe00-\ufe0f\ufeff"
_SPACE = rf"[\ \t\xa0\u2000-\u200a\u202f\u205f\u2800\u3000\u3164{_UNSEEN}]"
# Every repeat is bounded, so that no post can make the search slow.
_GAP = f"{_SPACE}{{0,9}}+"
_NUMBER = rf"\d[\d{_UNSEEN}]{{0,12}}+"
# A number before a word counts something: «5d10: 2 взвода».
_ALONE = rf"(?!{_GAP}\w)"
_LINE_END = rf"(?={_GAP}[.!)]{{0,9}}{_GAP}(?:\n|$))"


@cache
def _data() -> dict[str, Any]:
    return tomllib.loads(Path(__file__).with_suffix(".toml").read_text("utf-8"))


def _like(signs: str) -> str:
    return "[" + re.escape("".join(_data()["alike"].get(sign, sign) for sign in signs)) + "]"


def _word(name: str) -> str:
    letters = re.findall(r"\[(.+?)\]|(.)", _data()["words"][name])
    return _GAP.join(_like(one) if one else f"{_like(any_of)}?" for any_of, one in letters)


def may_hold_typed_roll(text: str) -> bool:
    """False for most posts, which spares compiling `typed_roll` and searching with it."""
    return bool(_sign_of_roll().search(text))


@cache
def _sign_of_roll() -> re.Pattern[str]:
    """Each form of `typed_roll` has one of these in it, and a new form must too."""
    sides = rf"(?:{_like('1')}{_GAP}{_like('0')}(?!\d)|{_NUMBER})"
    # The sign just taken follows no letter, but for one that passes for a digit or a space.
    apart = rf"(?<![^\W\d\u3164{_like('13')[1:-1]}].)"
    signs = (
        # A die, and a result or a bracket later in its line.
        rf"{_like('dk')}{apart}{_GAP}{sides}[^\n]{{0,200}}?[\d)]",
        r"[%％]\d",
        rf"{_like('#' + ROLL_MARK)}{_GAP}{_like('→-=')}",
        rf"{_like(')')}{apart}{_GAP}{_like('=')}",
        _word("rolled"),
    )
    starts = _like(f"dk%％#)r{ROLL_MARK}")
    return re.compile(rf"(?={starts})(?:{'|'.join(signs)})", re.IGNORECASE)


@cache
def typed_roll() -> re.Pattern[str]:
    opening, closing, equals = _like("("), _like(")"), _like("=")
    hashes = rf"(?:{_like('#')}{_GAP}){{1,4}}"
    count = rf"(?:{_NUMBER}|(?<!\w){_like('13')})"
    sides = rf"(?:{_like('1')}{_GAP}{_like('0')}(?!\d)|{_NUMBER}{_like('0')}?)"
    # With no count, «d6» is Metro's bunker.
    die = rf"(?:{count}(?:{_GAP}{_like('d')}{_GAP}|{_like('k')})|(?<!\w)d(?!6)){sides}"
    die += rf"(?:[+-]{_NUMBER})?"
    shape = rf"(?:{hashes})?{die}{_GAP}(?:{_like('#)')}{_GAP}){{0,5}}"
    percent = rf"(?:\(\#{{0,4}}|\#\#){_NUMBER}[%％]{_NUMBER}(?:[+-]{_NUMBER})?\)?{_GAP}"
    arrow = rf"(?:{_like('→')}|(?:{_like('-=')}{_GAP}){{1,3}}{_like('>')})"
    faces = rf"\d(?:[\d+,]|{_SPACE}){{0,600}}+"
    total = rf"{_GAP}{equals}{_GAP}{_NUMBER}"
    result = rf"{_GAP}(?:{opening}{_GAP}{faces}{closing}?(?:{total})?|{_NUMBER})"
    bracketed = rf"{opening}{_GAP}{faces}{closing}"
    face = rf"{_GAP}(?:10|[1-9]){_GAP}"
    forms = (
        rf"(?:{shape}|{percent}|{ROLL_MARK}{_GAP}|\#{hashes})(?:{arrow}|{equals}){result}",
        rf"{shape}{_like(':')}{result}{_ALONE}",
        rf"{shape}(?:{_like(':-,.')}{_GAP})?{_word('came_up')}{_GAP}:?{result}",
        # With no sign between the dice and the result.
        rf"{shape}(?:{bracketed}(?:{total}|{_ALONE})|{faces}{total})",
        rf"{shape}(?:[–—>]{_GAP})?(?<!\d){faces}{_LINE_END}",
        rf"\b{_word('rolled')}{_GAP}:?{_GAP}{faces}(?:[=-]{_GAP}{_NUMBER}|\({die}|{_LINE_END})",
        # With no dice named, or none before it. A player's own sums seldom look like these.
        rf"{opening}{face}(?:(?:\+{face}){{4}})?{closing}{total}",
        rf"(?:(?<![^\n]){_NUMBER}|{equals}{_GAP}{_NUMBER}){_GAP}\({die}\)",
    )
    # Most letters can begin no form, and are passed over at once.
    start = rf"(?=[\d{ROLL_MARK}d]|{_like('#13(=r')})(?<![\d\#])"
    return re.compile(rf"{start}(?:{'|'.join(forms)})", re.IGNORECASE)
