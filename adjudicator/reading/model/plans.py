"""The likeliest plain wordings of a post, before any is tried on the position."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from heapq import nlargest
from itertools import combinations
from math import exp, log, log1p
from typing import NamedTuple

from adjudicator.reading.model.forms import NUMBER, TEXT, TITLE, UNCLEAR, Form, Forms, Slot
from adjudicator.reading.model.options import Option, Options
from adjudicator.reading.model.weights import Weights

_MOST_FORMS, _MOST_ORDERS, _MOST_FILLINGS, _MOST_PLANS = 6, 4, 6, 7
# A plan that is this much less likely than the best, in nats, is not worth a trial.
_MARGIN = 7.0
# How the name of a form ends that is for the second order of its kind in a post.
_AGAIN = "_again"


class Scored(NamedTuple):
    """With the logarithm of its probability."""

    score: float
    option: Option


class Filled(NamedTuple):
    """One order with its details."""

    score: float
    form: Form
    segment: range
    details: tuple[tuple[Slot, Option], ...] = ()
    # The logarithm of the chance of its least likely detail.
    weakest: float = 0

    @property
    def words(self) -> str:
        given = {slot.name: one.value for slot, one in self.details if one.value is not None}
        return self.form.worded(given)

    @property
    def text(self) -> list[int]:
        """The words that it copies as they stand."""
        return [at for slot, one in self.details if slot.kind in (TEXT, TITLE) for at in one.words]


class Plan(NamedTuple):
    score: float
    orders: tuple[Filled, ...]
    words: str


class Plans(NamedTuple):
    # The likeliest first. The plan with no order is always among them.
    likely: list[Plan]
    # The logarithm of the odds that no plan can be right.
    unclear: float


def plans(options: Options, weights: Weights) -> Plans:
    scorer = _Scorer(options, weights)
    forms = options.forms.by_name
    every = scorer.by_value([one for form in forms.values() for one in options.of_form(form)])
    likely = nlargest(_MOST_FORMS, every, key=_score)
    # Each order is in the post or not, with the odds that its score gives.
    none = -sum(_softplus(one.score) for one in every)
    sets = [one for size in range(1, _MOST_ORDERS + 1) for one in combinations(likely, size)]
    sets = [
        one
        for one in sets
        if _go_together({str(order.option.value) for order in one}, options.forms)
    ]
    sets = nlargest(_MOST_PLANS, sets, key=lambda chosen: sum(map(_score, chosen)))
    fillings: dict[str | None, list[Filled]] = {}
    found: list[tuple[float, tuple[Filled, ...]]] = []
    for chosen in sets:
        if sum(map(_score, chosen)) < sum(map(_score, sets[0])) - _MARGIN:
            break
        partial: list[tuple[float, tuple[Filled, ...]]] = [(none, ())]
        for one in sorted(chosen, key=lambda one: one.option.words.start + one.option.words.stop):
            name = one.option.value
            if name not in fillings:
                fillings[name] = _fillings(forms[name or ""], one, options, scorer)
            longer = (
                (score + order.score, (*earlier, order))
                for score, earlier in partial
                for order in fillings[name]
                if not _texts_overlap(order, earlier) and _in_turn([order, *earlier])
            )
            partial = nlargest(_MOST_PLANS, longer, key=lambda pair: pair[0])
        found += partial
    found = nlargest(_MOST_PLANS, found, key=lambda pair: pair[0])
    least = max([none, *(score for score, _ in found)]) - _MARGIN
    worded = {"": Plan(none, (), "")}
    for at, (score, orders) in enumerate(found):
        words = options.forms.joint.join(order.words for order in orders)
        if score >= least or not at:
            worded.setdefault(words, Plan(score, orders, words))
    unclear = total_of(map(_score, scorer.by_value(options.of_form(UNCLEAR))))
    return Plans(sorted(worded.values(), key=lambda plan: -plan.score), unclear)


def _fillings(form: Form, given: Scored, options: Options, scorer: _Scorer) -> list[Filled]:
    beam = [Filled(given.score, form, given.option.words)]
    for slot in form.slots:
        scored = scorer.by_value(options.of_slot(form, slot))
        total = total_of(one.score for one in scored)
        longer = [
            filled._replace(
                score=filled.score + one.score - total,
                details=(*filled.details, (slot, one.option)),
                weakest=min(filled.weakest, one.score - total),
            )
            for one in nlargest(_MOST_FILLINGS, scored, key=_score)
            for filled in beam
            if not _is_taken(one.option, slot, filled)
        ]
        beam = nlargest(_MOST_FILLINGS, longer, key=lambda filled: filled.score)
    # A list with nothing in it says nothing.
    return [filled for filled in beam if not filled.words.endswith(":")]


def _is_taken(option: Option, slot: Slot, filled: Filled) -> bool:
    """One name, number or word gives one detail, and a text holds no other text or number."""
    taken = [one for other, one in filled.details if other.kind == slot.kind]
    if slot.kind in (TEXT, NUMBER):
        rivals = (TEXT, NUMBER) if slot.kind == TEXT else (TEXT,)
        used = (one.words for other, one in filled.details if other.kind in rivals)
        if any(at in option.words for words in used for at in words):
            return True
    return bool(option.words and not option.reusable) and option.words in [o.words for o in taken]


def _go_together(names: set[str], forms: Forms) -> bool:
    if any(len(names.intersection(group)) > 1 for group in forms.exclusive):
        return False
    return all(name.removesuffix(_AGAIN) in names for name in names)


def _in_turn(orders: Sequence[Filled]) -> bool:
    """The second order of a kind has details of its own, after those of the first."""
    places = {
        order.form.name: [
            at for slot, one in order.details if not slot.optional for at in one.words
        ]
        for order in orders
    }
    return all(
        max(first) < min(second)
        for name, first in places.items()
        if first and (second := places.get(name + _AGAIN))
    )


def _texts_overlap(order: Filled, others: Iterable[Filled]) -> bool:
    """A text belongs to one order, and gives no other its details."""
    return any(
        at in one.text
        for other in others
        for one, two in ((order, other), (other, order))
        if one.text
        for _, option in two.details
        for at in option.words
    )


class _Scorer:
    def __init__(self, options: Options, weights: Weights) -> None:
        self._options, self._weights = options, weights
        self._scores: list[list[float]] = []

    def by_value(self, options: Sequence[Option]) -> list[Scored]:
        """Each value once: its options' scores together, with the best of those options."""
        if fresh := self._options.items[len(self._scores) :]:
            self._scores += self._weights.scores(fresh).tolist()
        column, scores = self._weights.columns.get, self._scores
        alike: dict[str | None, list[Scored]] = {}
        for one in options:
            score = sum([scores[item][column(name, -1)] for item, name in one.cells])
            alike.setdefault(one.value, []).append(Scored(score, one))
        return [
            Scored(total_of(map(_score, group)), max(group, key=_score).option)
            for group in alike.values()
        ]


def total_of(scores: Iterable[float]) -> float:
    """The logarithm of the sum of the probabilities that have those logarithms."""
    found = list(scores)
    top = max(found, default=0.0)
    return top + log(sum(exp(one - top) for one in found) or 1)


def _score(scored: Scored) -> float:
    return scored.score


def _softplus(score: float) -> float:
    return max(score, 0) + log1p(exp(-abs(score)))
