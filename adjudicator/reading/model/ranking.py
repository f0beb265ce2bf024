"""The second look: each plan has been tried on the position, and the results are weighed."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from heapq import nlargest
from math import exp
from typing import NamedTuple

from adjudicator.reading.model import evidence
from adjudicator.reading.model.options import Options
from adjudicator.reading.model.plans import Plan, total_of
from adjudicator.reading.model.weights import Weights
from adjudicator.text.phrases import Phrase

# Logarithms of chances: of a reading that only the grammar found, and of «none of these».
_UNPLANNED, _NONE, _LEAST_PRIOR = -8.0, -4.5, -10.0
_DOUBTS = evidence.DOUBTS | {"xsign extra_dice"}


class Result(NamedTuple):
    """What hearing some words would come to."""

    # Equal for words that leave the same game.
    gist: object
    status: str
    # The rules that stopped it, and its doubts.
    signs: tuple[str, ...]
    readings: tuple[Phrase, ...]
    # What its author would then have.
    counts: Mapping[str, int]
    # Such as dice left over.
    warnings: tuple[str, ...] = ()
    # For a question: the grammar's suggestions.
    offers: tuple[Phrase, ...] = ()


class Row(NamedTuple):
    """A candidate as the ranks see it: the logarithm of its plans' chance, and its features."""

    prior: float
    features: list[str]

    @property
    def is_doubtful(self) -> bool:
        """It goes against the post's plain words, or leaves a name or a roll unexplained."""
        return not _DOUBTS.isdisjoint(self.features)

    @property
    def is_hedged(self) -> bool:
        """It asks, foretells or recalls, or has a name or many words that its orders leave over."""
        return not evidence.HEDGES.isdisjoint(self.features)

    def names_no_deed(self, *, is_rolled: bool) -> bool:
        """The grammar finds no order, and neither the order's verb nor a roll stands for it."""
        has_no_verb = any(one.startswith("xyverb False") for one in self.features)
        is_unread = has_no_verb and "xdoubted order reading.unknown" in self.features
        return is_unread and (not is_rolled or evidence.LOOSE_NAME in self.features)

    @property
    def is_long_talk(self) -> bool:
        """It orders nothing, and has many bold words that the game does not know."""
        return evidence.LONG_TALK in self.features

    @property
    def is_taken_back(self) -> bool:
        return evidence.RETRACTED in self.features or evidence.DENIED in self.features


@dataclass(slots=True)
class Candidate:
    result: Result
    # Those that lead to that result, the likeliest first.
    plans: list[Plan] = field(default_factory=list)
    # The grammar alone comes to it from the post's own words.
    as_written: bool = False

    @property
    def forms(self) -> list[str]:
        return [order.form.name for plan in self.plans[:1] for order in plan.orders]


def candidates(written: Result, tried: Sequence[tuple[Plan, Result]]) -> list[Candidate]:
    found: dict[object, Candidate] = {}
    for plan, result in tried:
        found.setdefault(result.gist, Candidate(result)).plans.append(plan)
    if written.status != "question":
        found.setdefault(written.gist, Candidate(written)).as_written = True
    return list(found.values())


def rows(
    options: Options,
    written: Result,
    found: Sequence[Candidate],
    before: Mapping[str, int],
    unclear: float,
) -> list[Row]:
    """One for each candidate, and a last one for «none of these»."""
    totals = [total_of(p.score for p in one.plans) if one.plans else _UNPLANNED for one in found]
    best, second = nlargest(2, [*totals, _LEAST_PRIOR])
    listed, manner = [], options.manner
    for one, total in zip(found, totals, strict=True):
        kind = "written" if not one.plans else "order" if one.plans[0].orders else "nothing"
        status, agrees = one.result.status, f"{one.as_written} {written.status}"
        suggested = bool(written.readings) and one.result.readings == written.readings
        row = [
            f"=likelihood {max(total, -12) / 4:.2f}",
            f"=gap {max(total - best, -8) / 4:.2f}",
            f"=lead {min(max(total - second, 0), 8) / 4:.2f}",
            f"x{kind} {status}",
            f"x{kind} {agrees}",
            f"xagrees {one.as_written} {status} {manner.is_familiar}",
            f"xbare {one.as_written} {kind} {manner.is_bare}",
            f"xplain {one.as_written} {manner.is_bare} {manner.is_familiar} {status}",
            f"xsuggested {kind} {suggested}",
            f"x{kind} {options.dice}",
            f"xopen {kind} {manner.is_open} {manner.is_bare}",
            *(f"A{fact}" for fact in options.situation if kind == "nothing"),
            *(f"xsign {sign}" for sign in (*one.result.signs, *one.result.warnings)),
            *(f"xdoubted {kind} {sign}" for sign in written.signs),
            *_sums(options, one, before),
            *(evidence.of_plan(options, one.plans[0]) if one.plans else ()),
        ]
        listed.append(Row(max(total, _LEAST_PRIOR), row))
    top = listed[totals.index(max(totals))].features
    none = ["xnone", f"=none {max(best, -8) / 4:.2f}", f"xnone {written.status}"]
    none += [f"=unclear {max(unclear + 8, 0) / 4:.2f}"]
    none += (f"xnone {one}" for one in top if one[0] == "x")
    return [*listed, Row(total_of([_NONE, unclear]), none)]


def chances(listed: Sequence[Row], weights: Weights) -> list[float]:
    added = weights.scores([row.features for row in listed])[:, 0].tolist()
    scores = [row.prior + more for row, more in zip(listed, added, strict=True)]
    total = total_of(scores)
    return [exp(score - total) for score in scores]


def _sums(options: Options, candidate: Candidate, before: Mapping[str, int]) -> Iterator[str]:
    """A player's own prices and totals are a checksum of his order."""
    after, tally = candidate.result.counts, Counter[str]()
    for one in options.mentions:
        things = [name for sense in one.unit for name in sense[::-1] if name in before]
        if things and one.likeness != "bare":
            said, was, now = int(one.value), before[things[0]], after.get(things[0], 0)
            change = -said if one.likeness == "-N" else said
            if one.likeness in ("+N", "-N"):
                tally["change" if change == now - was else "still" if now == was else "amiss"] += 1
            elif was == now:
                tally["same" if said == now else "other"] += 1
            else:
                fits = {was: "before", abs(now - was): "amount", now: "after"}
                tally[fits.get(said, "neither")] += 1
    yield from (f"=sum-{name} {min(n, 3) / 2}" for name, n in tally.items())
