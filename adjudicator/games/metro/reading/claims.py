"""The counts that a player makes in his own words: stocks, prices, gains and worked sums."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from enum import StrEnum
from functools import cache, lru_cache

from msgspec import Struct, structs

from adjudicator.games.metro.reading import verbatim
from adjudicator.games.metro.state.goods import BASIC
from adjudicator.reading.lexicon import Lexicon, Term
from adjudicator.reading.russian import heads
from adjudicator.reading.tokens import GAP


class Role(StrEnum):
    """What the words around a count say that it is."""

    BEFORE = "before"
    STOCK = "stock"
    # The stock, or all that was gained or paid.
    RESULT = "result"
    FORECAST = "forecast"
    CHANGE = "change"
    # A number in the order itself, or on a line of its own.
    AMOUNT = "amount"
    # Food, weapons and tech in a row, with no word of what they are.
    LIST = "list"


class Claim(Struct, frozen=True, omit_defaults=True):
    words: str
    role: Role
    # None has a sign. A sum of bare numbers has no amounts.
    amounts: dict[str, int]
    # Of a worked sum: its terms, and what it is said to come to.
    terms: tuple[int, ...] = ()
    total: int = 0
    # Its sentence names a faction, whose count it may be.
    of_anyone: bool = False
    # An order may follow it.
    leads: bool = False


# Each term is given one letter, so that the shapes of counts are regular expressions.
# N a number, S one with a sign, G goods, g the same glued to their number, P platoons, V a verb,
# _ a filler, m a preposition, x any other word. These are for the words that give a role:
_ROLES = {"b": Role.BEFORE, "s": Role.STOCK, "r": Role.RESULT, "f": Role.FORECAST, "c": Role.CHANGE}
_CUES = {"stock": "s", "result": "r", "forecast": "f", "change": "c", "idle": "!"}
_MARKS = {
    **dict.fromkeys(("->", "=>", "→"), ">"),
    **dict.fromkeys("-−–", "-"),
    **dict.fromkeys(":—", ":"),
    **dict.fromkeys((",", "/", "|", *heads("any_and")), ","),
    **dict.fromkeys("*×·", "*"),
    **{mark: mark for mark in ("+", "=", "(", ")", GAP)},
}
_UNIT = "[GgP]"
# «−2е −1о = 5е 9о» is no sum, but a price and then a stock.
_SUM = rf"(?P<terms>N{_UNIT}?(?:(?:[+-]N|S){_UNIT}?)+)=(?P<total>N)(?![+*S-]){_UNIT}?"
# «Еда 6, оружие 9», where the last number counts nothing that follows it.
_NAMED_FIRST = r"G[:=s(-]{0,2}[NS](?:,?G[:=-]?[NS])*(?![GgPxVm*+S=>-])"
_NUMBER_FIRST = rf"[+-]?[NS]_?{_UNIT}(?:,?N_?{_UNIT})*(?![+*-]N=)"
_COUNT = re.compile(rf"(?<![*NS+-]){_SUM}|(?P<named>{_NAMED_FIRST})|{_NUMBER_FIRST}")
_CUE = re.compile(r"([bsrfc=>])[_:,(-]{0,3}$")
# «+10т за 10 ходов» is no change that has been.
_RATE = re.compile("[cm]Nx")
_SENTENCE = re.compile(r"[^.?]+[.?]?")
# No honest post has more, and each costs a search of the ledger.
_MOST_CLAIMS = 40
_MOST_LOOKED_BACK = 60


def read(text: str, lexicon: Lexicon) -> list[Claim]:
    # The numbers of a law or of a new name count nothing.
    terms = verbatim.fold(_with_cues(lexicon).read(text), text)
    letters = "".join(_letter(term, text) for term in terms)
    found: list[Claim] = []
    for sentence in _SENTENCE.finditer(letters):
        # A plan, a condition or a question counts what is not.
        counted = sentence[0].partition("!")[0] if sentence[0][-1] != "?" else ""
        own = terms[sentence.start() : sentence.start() + len(counted)]
        for claim, end in _claims(text, own, counted, sentence[0]):
            opens = not sentence.start() and letters[sentence.end() :].strip(".") != ""
            leads = opens or letters.find("V", sentence.start() + end) >= 0
            found.append(structs.replace(claim, leads=leads))
        if len(found) > _MOST_CLAIMS:
            break
    return found[:_MOST_CLAIMS]


def _claims(
    text: str, terms: Sequence[Term], letters: str, whole: str
) -> Iterator[tuple[Claim, int]]:
    """Each with the place where it ends."""
    of_anyone = any(term.means("player") or term.means("filler", "you") for term in terms)
    for found in _COUNT.finditer(letters):
        own = terms[found.start() : found.end()]
        before = letters[max(0, found.start() - _MOST_LOOKED_BACK) : found.start()]
        words = " ".join(text[own[0].start : own[-1].end].split())
        numbers = list(_numbers(own, found[0]))
        kinds = [_kind(term) for term, letter in zip(own, found[0], strict=True) if letter in "GgP"]
        if found["terms"]:
            *parts, total = numbers
            # «1 взвод + 1 ствол = 2» is a strength, which the battle tells.
            if len(set(kinds)) < 2:
                role = Role.FORECAST if "f" in whole else Role.RESULT
                amounts = {kind: total for kind in kinds if kind != "platoons"}
                # «1 ствол + 8 = 9» is a strength.
                amounts = amounts if found[0][-1] != "N" or found[0][1] == "g" else {}
                yield Claim(words, role, amounts, tuple(parts), total, of_anyone), found.end()
        elif len(set(kinds)) == len(kinds):
            amounts = dict(zip(kinds, map(abs, numbers), strict=True))
            if said := _role(found[0], before, whole[found.end() :], amounts):
                yield Claim(words, said, amounts, of_anyone=of_anyone), found.end()


def _role(own: str, before: str, after: str, amounts: dict[str, int]) -> Role | None:
    """None for numbers that may be about anything."""
    cue = found[1] if (found := _CUE.search(before)) else ""
    is_list = amounts.keys() >= set(BASIC)
    if _RATE.match(after):
        return None
    if "S" in own or own[0] in "+-":
        return Role.CHANGE
    if "f" in before or after.lstrip(",(")[:1] == "f":
        return Role.FORECAST if cue or is_list else None
    # «Осталось 2т до танка», «у меня 1т на герму».
    if after[:1] in ("m", "x", "V") and cue != "c" and not is_list and "V" not in before[-1:]:
        return None
    if cue in _ROLES or "s" in own:
        return _ROLES.get(cue, Role.STOCK)
    if after[:1] == ">" and is_list:
        return Role.BEFORE
    if cue == "=" or (cue and before.rstrip(">")[-1:] in ("g", "G", "N", "S")):
        return Role.RESULT
    if is_list:
        return Role.LIST
    is_alone = not before and after in ("", ".")
    return Role.AMOUNT if is_alone or re.search(r"V[:_]*$|\($", before) else None


def _numbers(terms: Sequence[Term], letters: str) -> Iterator[int]:
    for at, letter in enumerate(letters):
        if letter in "NS":
            number = int(terms[at].values("number")[0])
            yield -number if at and letters[at - 1] == "-" else number


def _kind(term: Term) -> str:
    return next(iter(term.values("goods")), "platoons")


def _letter(term: Term, text: str) -> str:
    if term.means("number") and term.head[-1].isdigit():
        return "N" if term.head[0].isdigit() else "S"
    if term.means("stop"):
        return "?" if term.means("stop", "question") else "."
    if term.head in _MARKS and term.end - term.start == len(term.head):
        return _MARKS[term.head]
    if cue := term.values("count"):
        return _CUES[cue[0]]
    if term.means("goods"):
        return "g" if text[term.start - 1 : term.start].isdigit() else "G"
    if term.means("platoons", "some"):
        return "P"
    if term.means("report", "about") and text[term.end :][:1] == ":":
        return "!"
    hopes = term.means("luck") and " " in text[term.start : term.end]
    if hopes or set(term.values("mood")) - {"correction"}:
        return "!"
    if term.means("report", "before"):
        return "b"
    if term.means("paying") or term.means("marker", "for"):
        return "c"
    kinds = (("verb", "V"), ("marker", "m"), ("filler", "_"))
    return next((letter for kind, letter in kinds if term.means(kind)), "x")


@lru_cache(maxsize=2)
def _with_cues(lexicon: Lexicon) -> Lexicon:
    return Lexicon(lexicon, _cues())


@cache
def _cues() -> Lexicon:
    return Lexicon().learn_words("adjudicator.games.metro", "counts")
