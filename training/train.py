"""Trains one game's two networks, and says how they read the writers that they have not seen.

The ranks are learnt from plans that were made without sight of that writer, as a new post's are.
"""

from __future__ import annotations

import zlib
from collections.abc import Sequence
from dataclasses import dataclass, replace
from random import Random
from typing import NamedTuple

from adjudicator.kit import parts
from adjudicator.reading.model import ranking
from adjudicator.reading.model.forms import Forms
from adjudicator.reading.model.options import Manner
from adjudicator.reading.model.ranking import Candidate, Result, Row
from adjudicator.reading.model.weights import Weights
from training import corpus, examples, mixing
from training.corpus import Entry, Thread
from training.fitting import Course, Settings, pruned
from training.playing import Pair, play

# The plots are dealt into folds, of which the first few are tried by a model of the others.
FOLDS, TRIED_FOLDS = 5, 2
PLANS = Settings(hidden=96, lessons=170_000, rate=0.07, dropout=0.4, hidden_dropout=0.15)
RANKS = Settings(hidden=32, lessons=40_000, rate=0.03, dropout=0.1, hidden_dropout=0.1)
# Trying a post's plans is slow, and the ranks need fewer posts than the plans do.
_MOST_TRIED_POSTS = 6400


@dataclass
class Tried:
    """One part of a post, with its candidates."""

    thread: str
    # "corpus", or "cases" for the rule cases and single wordings.
    source: str
    label: str
    text: str
    twin: str
    forms: Forms
    written: Result
    candidates: list[Candidate]
    rows: list[Row]
    # The right candidate's place; one past the last if there is none.
    right: int
    must_ask: bool
    # The model is not asked about it.
    left_to_grammar: bool
    manner: Manner
    chances: Sequence[float] = ()


class Trained(NamedTuple):
    networks: dict[str, Weights]
    tried: list[Tried]
    # The corpus's twins that are not made of the game's forms.
    unlabelled: list[str]


def train(rulebook: str, seed: int, share: float = 1) -> Trained:
    """From that share of the corpus's games."""
    games = corpus.games(rulebook, "train")
    plots = list(dict.fromkeys(one.plot for one in games))
    # Each plot comes once before any comes again in other words.
    games = sorted(games, key=lambda one: (one.name.split(".")[0][3:], one.plot))
    games = mixing.with_more(games[: round(share * len(games))], corpus.chatter(), seed)
    cases = list(corpus.cases(rulebook))

    def fold_of(thread: Thread) -> int:
        if thread.is_corpus:
            return plots.index(thread.plot) % FOLDS
        return zlib.crc32(thread.name.encode()) % TRIED_FOLDS

    course, folds, unlabelled = Course(PLANS), list[int](), list[str]()
    for thread in (*games, *cases):
        folds += [fold_of(thread)] * _teach(thread, course, unlabelled)
    tried: list[Tried] = []
    for fold in range(TRIED_FOLDS):
        first = course.fitted([at for at, n in enumerate(folds) if n != fold], seed)
        unseen = _thinned([one for one in games if fold_of(one) == fold], Random(seed))
        unseen += (one for one in cases if fold_of(one) == fold)
        tried += (one for thread in unseen for one in try_out(thread, first))
    plans = pruned(course.fitted(range(len(folds)), seed))
    networks = {"plans": plans, "ranks": fit_ranks(tried, seed)}
    return Trained(networks, tried, unlabelled)


def fit_ranks(tried: Sequence[Tried], seed: int, settings: Settings = RANKS) -> Weights:
    """Also gives each part the chances that the ranks of the other folds see in it."""
    course = Course(settings)
    folds = [zlib.crc32(f"{one.thread[:3]} {one.label}".encode()) % 3 for one in tried]
    for one in tried:
        course.add(examples.of_ranks(one.rows, one.right))
    for fold in sorted(set(folds)):
        ranks = course.fitted([at for at, n in enumerate(folds) if n != fold], seed)
        for one in (one for n, one in zip(folds, tried, strict=True) if n == fold):
            one.chances = ranking.chances(one.rows, ranks)
    return course.fitted(range(len(tried)), seed)


def _thinned(games: Sequence[Thread], chance: Random) -> list[Thread]:
    """With only so many of their retellings as there is time to try."""
    posts = sum("plain" in post for one in games for post in one.entries)
    retold = sum(len(told) for one in games for told in one.retold.values())
    share = (_MOST_TRIED_POSTS / TRIED_FOLDS - posts) / max(retold, 1)

    def some(told: Sequence[Entry]) -> list[Entry]:
        return [one for one in told if chance.random() < share]

    return [replace(one, retold={n: some(e) for n, e in one.retold.items()}) for one in games]


def _teach(thread: Thread, course: Course, unlabelled: list[str]) -> int:
    """The number of examples that the thread adds."""
    added = 0

    def look(pair: Pair) -> None:
        nonlocal added
        # The cases repeat their plainest posts so often that those would drown the rest.
        if pair.is_plain and not thread.is_corpus:
            return
        # No two results are compared here, and looking at the whole position is slow.
        pair.study.background = replace(pair.study.background, state=tuple)
        label, exact = examples.label_of(pair)
        if thread.is_corpus and not exact:
            unlabelled.append(pair.twin)
        if label is not None:
            course.add(examples.of_plans(pair.study.options, label, exact=exact))
            added += 1

    play(thread, look)
    return added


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
        source = "retold" if pair.retold else "corpus" if thread.is_corpus else "cases"
        about = thread.name, source, study.message.label, text, pair.twin, study.options.forms
        must_ask = pair.unclear or meant.status == "question"
        verdict = right, must_ask, left, study.options.manner
        found.append(Tried(*about, study.written, candidates, rows, *verdict))

    play(thread, look)
    return found
