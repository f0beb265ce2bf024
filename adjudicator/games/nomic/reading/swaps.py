"""The changes of a rule's numbers that a post may propose, each with the evidence for it."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction
from typing import NamedTuple

from adjudicator.games.nomic.reading import amendments, lexing, topics
from adjudicator.games.nomic.reading.items import Item, Items, Kind, spoken
from adjudicator.games.nomic.state import book
from adjudicator.games.nomic.state.book import Rule, Value
from adjudicator.games.nomic.state.position import Position
from adjudicator.reading.tokens import tokenize
from adjudicator.text.phrases import say

# Distances are counted in the words that matter.
_BESIDE, _NEAR, _FAR = 3, 9, 16
_LEAST_SCORE, STRONG = 4, 6
_MOST_FIGURES, _MOST_SWAPS = 24, 8
_QUOTES = str.maketrans(dict.fromkeys('«»"“”„', " "))


class _Figure(NamedTuple):
    at: int
    value: Value
    # Its last token, by which the model finds it in the post.
    token: str
    # For a part of «2d6»: "count" or "sides".
    part: str
    # «Вместо 15», «было 15»
    given_up: bool


class Swap(NamedTuple):
    rule: Rule
    params: Mapping[str, Value]
    # The new number, and all the figures that it accounts for.
    new: _Figure
    figures: frozenset[_Figure]
    score: int
    signs: tuple[str, ...]

    @property
    def words(self) -> str:
        moves = [
            say("change.param", what=say(f"param.{name}"), old=self.rule.params[name], new=new)
            for name, new in self.params.items()
        ]
        return topics.worded(say("change.numbers", rule=self.rule.number, params=moves))

    def rivals(self, other: Swap) -> bool:
        return self.rule is other.rule or not self.figures.isdisjoint(other.figures)


def proposed(text: str, position: Position) -> list[Swap]:
    """The likeliest first."""
    text = text.translate(_QUOTES)
    every = lexing.read(text, position, mend=False)
    items = spoken(every)
    figures = list(_figures(text, every, items, position))[:_MOST_FIGURES]
    rules = (one for one in position.book.values() if one.params and not one.repealed)
    found = [
        swap
        for rule in (rules if figures else ())
        for swap in _of_rule(rule, figures, items, position)
        if swap.score >= _LEAST_SCORE
    ]
    distinct: dict[str, Swap] = {}
    for swap in sorted([*found, *_together(found)], key=lambda one: -one.score)[: 3 * _MOST_SWAPS]:
        distinct.setdefault(swap.words, swap)
    return list(distinct.values())[:_MOST_SWAPS]


def _figures(text: str, every: Items, items: Items, position: Position) -> Iterator[_Figure]:
    starts = {item.start: at for at, item in enumerate(every)}
    cues = topics.listed("cue")["old"]
    for at, item in enumerate(items):
        place = starts[item.start]
        lead = [one.head for one in every[max(0, place - 3) : place] if not one.is_mark][-1:]
        for value, part in _values(text, item, position):
            token = tokenize(text[item.start : item.end])[-1].text
            yield _Figure(at, value, token, part, bool(lead) and lead[0] in cues)


def _values(text: str, item: Item, position: Position) -> Iterator[tuple[Value, str]]:
    if item.kind is Kind.DICE:
        count, sides, *_ = re.split(r"\D", item.values[0].strip("#"))
        yield from [(int(count), "count")] if count else ()
        yield int(sides), "sides"
    elif share := amendments.share(item):
        yield Fraction(share), ""
    elif item.number is not None:
        written = book.NUMBER.match(text, item.start)
        divides = text[: item.start].endswith("/")
        if not (divides or "bullet" in item.roles or item.number in position.book):
            yield (written and book.value(written[0])) or item.number, ""
    else:
        named = topics.listed("sides").items()
        yield from ((int(n), "sides") for n, one in named if item.head.startswith(tuple(one)))


def _of_rule(
    rule: Rule, figures: Sequence[_Figure], items: Items, position: Position
) -> Iterator[Swap]:
    cited = [(at, one.number) for at, one in enumerate(items) if one.number in position.book]
    roots = set(map(topics.root, topics.of_rule(position, rule.number).split()))
    named = [at for at, one in enumerate(items) if topics.root(one.head) in roots]
    for new in figures:
        rule_sign, rule_score = _pointing(rule, new, cited, named)
        around = [one.head for one in items[max(0, new.at - _NEAR) : new.at + _NEAR]]
        for name, now in rule.params.items():
            value = -new.value if now < 0 < new.value and new.token[0] != "+" else new.value
            if value == now or not (_fits(new, name) and book.allows(name, value)):
                continue
            olds = [one for one in figures if abs(one.value) == abs(now) and _fits(one, name)]
            old = min(olds, key=lambda one: abs(one.at - new.at), default=None)
            apart = abs(old.at - new.at) if old else _FAR
            pairing = 3 if apart <= _BESIDE else 2 if apart <= _NEAR else 0
            hints = amendments.hints(rule.number, name)
            hinted = min(sum(any(word.startswith(one) for word in around) for one in hints), 3)
            hinted += bool(new.part)
            turned = bool(pairing and old and old.given_up) - 2 * new.given_up
            signs = rule_sign, f"old {pairing}", f"hints {hinted}", f"cue {turned}"
            used = frozenset([new, old] if old and pairing else [new])
            score = rule_score + pairing + hinted + turned
            yield Swap(rule, {name: value}, new, used, score, signs)


def _fits(figure: _Figure, name: str) -> bool:
    is_share = isinstance(figure.value, Fraction)
    return name.endswith(figure.part) and is_share == name.endswith("_share")


def _pointing(
    rule: Rule, new: _Figure, cited: Sequence[tuple[int, int | None]], named: Sequence[int]
) -> tuple[str, int]:
    """How the post ties that figure to that rule."""
    close = [(abs(at - new.at), number) for at, number in cited if abs(at - new.at) <= _FAR]
    if any(number == rule.number for _, number in close):
        return ("rule cited", 3) if min(close)[1] == rule.number else ("rule cited too", 2)
    if any(abs(at - new.at) <= _FAR for at in named):
        return "rule named", 1 if close else 2
    return "rule unnamed", -2 if close else 0


def _together(found: Sequence[Swap]) -> Iterator[Swap]:
    """«80% на 70% и 20% на 30%» is one amendment."""
    paired = sorted((one for one in found if "old 3" in one.signs), key=lambda one: -one.score)
    for number in dict.fromkeys(one.rule.number for one in paired):
        parts: list[Swap] = []
        for one in paired:
            if one.rule.number == number and one.score >= STRONG:
                free = (
                    one.figures.isdisjoint(other.figures)
                    and one.params.keys() != other.params.keys()
                    for other in parts
                )
                parts += [one] * all(free)
        if len(parts) > 1:
            ordered = sorted(parts, key=lambda one: one.new.at)
            params = {name: new for one in ordered for name, new in one.params.items()}
            figures = frozenset(figure for one in parts for figure in one.figures)
            yield parts[0]._replace(params=params, figures=figures, score=parts[0].score + 1)
