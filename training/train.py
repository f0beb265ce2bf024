"""Trains one game's two networks, and says how they read the games that they have not seen.

The ranks are learnt from plans that were made without sight of that game, as a new post's are.
"""

from __future__ import annotations

import zlib
from collections.abc import Sequence
from dataclasses import replace
from random import Random
from typing import NamedTuple

from adjudicator.reading.model import ranking
from adjudicator.reading.model.weights import Weights
from training import corpus, examples, mixing
from training.corpus import SCRIPTED, TRAIN, Entry, Thread
from training.fitting import Settings, fitted, pruned
from training.lessons import Course, Lesson
from training.playing import Pair, play
from training.trying import Tried, try_out

FOLDS = 3
PLANS = Settings(hidden=96, epochs=12, rate=0.07, dropout=0.4, hidden_dropout=0.15, least_seen=6)
RANKS = Settings(hidden=64, epochs=12, rate=0.05, dropout=0.2, hidden_dropout=0.1)
# So that the four models fit in the package.
_MOST_FEATURES = 48_000
# Trying a post's plans is slow, and the ranks need few of the retellings.
_MOST_TRIED_RETELLINGS = 1400
# A game that has fewer retold posts is not worth playing for them.
_LEAST_RETOLD = 50


class Taught(NamedTuple):
    """What one thread teaches."""

    course: Course
    # The corpus's twins that are not made of the game's forms.
    unlabelled: list[str]


class Trained(NamedTuple):
    networks: dict[str, Weights]
    tried: list[Tried]
    unlabelled: list[str]


def threads_of(rulebook: str, seed: int, share: float = 1) -> list[Thread]:
    """With that share of the games that writers played."""
    played = corpus.games(rulebook, TRAIN)
    played = Random(seed).sample(played, round(share * len(played)))
    played = mixing.with_chatter(played, corpus.chatter(), seed)
    return [*played, *corpus.games(rulebook, SCRIPTED), *corpus.cases(rulebook)]


def fold_of(thread: Thread) -> int:
    number = int(thread.plot[1:]) if thread.is_corpus else zlib.crc32(thread.name.encode())
    return number % FOLDS


def train(rulebook: str, seed: int, share: float = 1) -> Trained:
    threads = threads_of(rulebook, seed, share)
    course, folds, unlabelled = Course(), list[tuple[int, Lesson]](), list[str]()
    for thread in threads:
        taught = teach(thread)
        course.take_over(taught.course)
        folds += ((fold_of(thread), one) for one in taught.course.lessons * repeats(thread))
        unlabelled += taught.unlabelled
    tried: list[Tried] = []
    for fold in range(FOLDS):
        first = fitted(course, [one for n, one in folds if n != fold], PLANS, seed)
        unseen = (one for one in to_try(threads, seed) if fold_of(one) == fold)
        tried += (one for thread in unseen for one in try_out(thread, first))
    plans = pruned(fitted(course, [one for _, one in folds], PLANS, seed), _MOST_FEATURES)
    return Trained({"plans": plans, "ranks": fit_ranks(tried, seed)}, tried, unlabelled)


def repeats(thread: Thread) -> int:
    """The games that writers played are most like real ones, and so count twice."""
    return 2 if thread.source == TRAIN else 1


def teach(thread: Thread) -> Taught:
    taught = Taught(Course(), [])

    def look(pair: Pair) -> None:
        # The cases repeat their plainest posts so often that those would drown the rest.
        if pair.is_plain and not thread.is_corpus:
            return
        # No two results are compared here, and looking at the whole position is slow.
        pair.study.background = replace(pair.study.background, state=tuple)
        label, exact = examples.label_of(pair)
        if thread.is_corpus and not exact:
            taught.unlabelled.append(pair.twin)
        if label is not None:
            example = examples.of_plans(pair.study.options, label, exact=exact)
            taught.course.add(examples.marked(example, pair.source))

    play(thread, look)
    return taught


def to_try(threads: Sequence[Thread], seed: int) -> list[Thread]:
    """Of the scripted games only some retellings are tried."""
    retold = sum(len(told) for one in threads for told in one.retold.values())
    share, chance = _MOST_TRIED_RETELLINGS / max(retold, 1), Random(seed)

    def some(told: Sequence[Entry]) -> list[Entry]:
        return [one for one in told if chance.random() < share]

    return [
        replace(one, retold={number: some(told) for number, told in one.retold.items()})
        for one in threads
        if one.source != SCRIPTED or len(one.retold) > _LEAST_RETOLD
    ]


def fit_ranks(tried: Sequence[Tried], seed: int, settings: Settings = RANKS) -> Weights:
    """Also gives each part the chances that the ranks of the other folds see in it."""
    course = Course()
    folds = [zlib.crc32(f"{one.thread[:3]} {one.label}".encode()) % FOLDS for one in tried]
    for one in tried:
        course.add(examples.marked(examples.of_ranks(one.rows, one.right), one.source))
    for fold in sorted(set(folds)):
        seen = [one for n, one in zip(folds, course.lessons, strict=True) if n != fold]
        ranks = fitted(course, seen, settings, seed)
        for part in (one for n, one in zip(folds, tried, strict=True) if n == fold):
            part.chances = ranking.chances(part.rows, ranks)
    return fitted(course, course.lessons, settings, seed)
