"""The changes of a rule's numbers that a post may propose, each with the evidence for it."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Sequence
from fractions import Fraction
from typing import NamedTuple

from adjudicator.games.nomic.reading import amendments, lexing, topics
from adjudicator.games.nomic.reading.figures import Figure, figures
from adjudicator.games.nomic.state import book
from adjudicator.games.nomic.state.book import Rule, Value
from adjudicator.games.nomic.state.position import Position
from adjudicator.reading.model.passage import Passage, Style, Word

_LEAST_SCORE, STRONG = 3, 6
_MOST_FIGURES, _MOST_SWAPS = 24, 10
_QUOTES = str.maketrans(dict.fromkeys('«»"“”„', " "))


class Swap(NamedTuple):
    rule: Rule
    params: Mapping[str, Value]
    # The new number, and all the figures that it accounts for.
    new: Figure
    figures: frozenset[Figure]
    score: float
    signs: tuple[str, ...]

    @property
    def words(self) -> str:
        return topics.worded(self.rule.change_told(self.params))

    def rivals(self, other: Swap) -> bool:
        alike = self.rule is other.rule and not self.params.keys().isdisjoint(other.params)
        return alike or not self.figures.isdisjoint(other.figures)


def proposed(text: str, position: Position) -> list[Swap]:
    """The likeliest first."""
    passage = Passage.of([(text.translate(_QUOTES), Style.PLAIN)], lexing.lexicon(position))
    said = list(figures(passage, position))[:_MOST_FIGURES]
    rules = (one for one in position.book.values() if one.params and not one.repealed)
    found = [
        swap
        for rule in (rules if said else ())
        for swap in _of_rule(rule, _open_to(rule, said, passage), passage.words, position)
        if swap.score >= _LEAST_SCORE
    ]
    distinct: dict[str, Swap] = {}
    for swap in sorted([*found, *_together(found)], key=lambda one: -one.score)[: 3 * _MOST_SWAPS]:
        distinct.setdefault(swap.words, swap)
    return list(distinct.values())[:_MOST_SWAPS]


def _open_to(rule: Rule, said: Sequence[Figure], passage: Passage) -> list[Figure]:
    barred = {at for span in amendments.misnamed(passage.text, rule) for at in span}
    return [one for one in said if passage.words[one.at].token.start not in barred]


def _of_rule(
    rule: Rule, said: Sequence[Figure], words: Sequence[Word], position: Position
) -> Iterator[Swap]:
    cited = [one for one in words if one.number in position.book]
    named = _begun(words, topics.listed("about").get(str(rule.number), ""))
    hints = topics.listed("param")
    housed = {
        name: " ".join(book.named_by(name)) for name in rule.params if not book.is_printed(name)
    }
    hinted = {name: _begun(words, housed.get(name) or hints.get(name, "")) for name in rule.params}
    for new in said:
        word = words[new.at]
        own = _nearness(word, (one for one in cited if one.number == rule.number))
        rival = _nearness(word, (one for one in cited if one.number != rule.number))
        citing = 2.5 + 2 * own if own and own >= rival else 2 * own - 3 * rival**2
        naming = 3 * _nearness(word, named)
        ruling = max(citing, naming) + min(citing, naming) / 3
        for name, now in rule.params.items():
            value = -new.value if now < 0 < new.value and new.token[0] != "+" else new.value
            if value == now or not (_fits(new, name) and book.allows(name, value)):
                continue
            olds = [one for one in said if abs(one.value) == abs(now) and _fits(one, name)]
            old = max(olds, key=lambda one: _nearness(word, [words[one.at]]), default=None)
            pairing = 3 * _nearness(word, [words[old.at]]) ** 2 if old else 0
            hinting = 4 * _nearness(word, hinted[name]) + bool(new.units)
            turned = bool(pairing > 1 and old and old.given_up) - 2 * new.given_up
            leap = (abs(float(value)) + 1) / (abs(float(now)) + 1)
            odd = not 1 / 5 < leap < 5
            parts = {"rule": ruling, "old": pairing, "hints": hinting, "cue": turned, "odd": -odd}
            signs = tuple(f"{part} {round(score)}" for part, score in parts.items())
            used = frozenset([new, old] if old and pairing > 1 else [new])
            yield Swap(rule, {name: value}, new, used, sum(parts.values()) - odd, signs)


def _begun(words: Sequence[Word], beginnings: str) -> list[Word]:
    wanted = tuple(beginnings.split())
    return [one for one in words if one.text.startswith(wanted)]


def _nearness(word: Word, others: Iterable[Word]) -> float:
    """Of the nearest, from 1 down. What comes before a number bears on it more."""

    def near(other: Word) -> float:
        apart = abs(other.at - word.at) + 3 * abs(other.clause - word.clause)
        apart += 4 * abs(other.sentence - word.sentence)
        return 1 / (1 + apart / (18 if other.at < word.at else 12))

    return max(map(near, others), default=0)


def _fits(figure: Figure, name: str) -> bool:
    is_share = isinstance(figure.value, Fraction)
    is_counted_so = name.endswith(figure.units or "") or not book.is_printed(name)
    return is_counted_so and is_share == name.endswith("_share")


def _together(found: Sequence[Swap]) -> Iterator[Swap]:
    """«80% на 70% и 20% на 30%» is one amendment."""
    paired = sorted((one for one in found if one.figures - {one.new}), key=lambda one: -one.score)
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
