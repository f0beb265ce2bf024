"""Trains one game's two tables, and says how they read the writers that they have not seen.

The ranks are learnt from plans that were made without sight of that writer, as a new post's are.
"""

from __future__ import annotations

import zlib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from adjudicator.kit import parts
from adjudicator.reading.model import ranking
from adjudicator.reading.model.forms import Forms
from adjudicator.reading.model.ranking import Candidate, Result
from adjudicator.reading.model.weights import Weights
from training import corpus, examples
from training.corpus import Thread
from training.examples import Example
from training.fitting import Course, Settings
from training.playing import Pair, play

FOLDS = 4
_PLANS = Settings(epochs=5, rate=0.1, dropout=0.3, least_seen=2, least_weight=0.03)
_RANKS = Settings(epochs=8, rate=0.08, dropout=0.05, least_seen=4, least_weight=0.01)


@dataclass
class Tried:
    """One part of a post, with its candidates."""

    thread: Thread
    label: str
    text: str
    twin: str
    forms: Forms
    written: Result
    candidates: list[Candidate]
    rows: list[list[str]]
    # The right candidate's place; one past the last if there is none.
    right: int
    must_ask: bool
    # The model is not asked about it.
    left_to_grammar: bool
    chances: Sequence[float] = ()


class Trained(NamedTuple):
    tables: dict[str, Weights]
    tried: list[Tried]
    # The corpus's twins that are not made of the game's forms.
    unlabelled: list[str]


def train(rulebook: str, seed: int, most: int | None = None) -> Trained:
    """With `most`, from that many of the corpus's games alone."""
    games = corpus.games(rulebook, "train")[:most]
    threads = [*games, *corpus.cases(rulebook)]
    folds = [at % FOLDS if one.is_corpus else _fold(one) for at, one in enumerate(threads)]
    unlabelled: list[str] = []
    taught = [
        (n, one) for n, t in zip(folds, threads, strict=True) for one in _taught(t, unlabelled)
    ]
    course = Course([example for _, example in taught], _PLANS)
    tried: list[tuple[int, Tried]] = []
    for fold in range(FOLDS):
        first = course.fitted([at for at, (n, _) in enumerate(taught) if n != fold], seed)
        unseen = (one for n, one in zip(folds, threads, strict=True) if n == fold)
        tried += [(fold, one) for thread in unseen for one in try_out(thread, first)]
    plans = course.fitted(range(len(taught)), seed)
    ranks = Course([examples.of_ranks(one.rows, one.right) for _, one in tried], _RANKS)
    asked = [
        at for at, (_, one) in enumerate(tried) if one.thread.is_corpus or not one.left_to_grammar
    ]
    for fold in range(FOLDS):
        second = ranks.fitted([at for at in asked if tried[at][0] != fold], seed)
        for one in (one for n, one in tried if n == fold):
            one.chances = ranking.chances(one.rows, second)
    tables = {"plans": plans, "ranks": ranks.fitted(asked, seed)}
    return Trained(tables, [one for _, one in tried], unlabelled)


def _fold(case: Thread) -> int:
    return zlib.crc32(case.name.encode()) % FOLDS


def _taught(thread: Thread, unlabelled: list[str]) -> Iterator[Example]:
    found: list[Example] = []

    def look(pair: Pair) -> None:
        # The cases repeat their plainest posts so often that those would drown the rest.
        if pair.is_plain and not thread.is_corpus:
            return
        label, exact = examples.label_of(pair, examples.meant(pair))
        if thread.is_corpus and not exact:
            unlabelled.append(pair.twin)
        if label is not None:
            found.extend(examples.of_plans(pair.study.options, label, exact=exact))

    play(thread, look)
    return iter(found)


def try_out(thread: Thread, first: Weights) -> list[Tried]:
    found: list[Tried] = []

    def look(pair: Pair) -> None:
        study = pair.study
        left = pair.is_plain and study.written.status not in ("question", "ignored")
        if left and not thread.is_corpus:
            return
        meant, (candidates, rows) = examples.meant(pair), study.candidates(first)
        gists = [one.result.gist for one in candidates]
        right = gists.index(meant.gist) if meant.gist in gists and not pair.unclear else len(gists)
        text = study.message.post.text if study.part == parts.OPEN else study.options.passage.text
        about = thread, study.message.label, text, pair.twin, study.options.forms, study.written
        must_ask = pair.unclear or meant.status == "question"
        found.append(Tried(*about, candidates, rows, right, must_ask, left))

    play(thread, look)
    return found
