"""Each part of a thread's posts with its candidates, and which of them is the twin's."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

from adjudicator.kit import parts
from adjudicator.reading.model.forms import Forms
from adjudicator.reading.model.options import Manner
from adjudicator.reading.model.ranking import Candidate, Result, Row
from adjudicator.reading.model.weights import Weights
from training import examples
from training.corpus import SCRIPTED, Thread
from training.playing import Pair, play


@dataclass
class Tried:
    """One part of a post, with its candidates."""

    thread: str
    # As `Pair.source`.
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


def try_out(thread: Thread, first: Weights) -> list[Tried]:
    found: list[Tried] = []

    def look(pair: Pair) -> None:
        if pair.source == SCRIPTED:
            return
        study = pair.study
        left = pair.is_plain and study.written.status not in ("question", "ignored")
        if left and not thread.is_corpus:
            return
        meant, (candidates, rows) = examples.meant(pair), study.candidates(first)
        gists = [one.result.gist for one in candidates]
        right = gists.index(meant.gist) if meant.gist in gists and not pair.unclear else len(gists)
        text = study.message.post.text if study.part == parts.OPEN else study.options.passage.text
        about = thread.name, pair.source, study.message.label, text, pair.twin, study.options.forms
        must_ask = pair.unclear or meant.status == "question"
        verdict = right, must_ask, left, study.options.manner
        found.append(Tried(*about, study.written, candidates, rows, *verdict))

    play(thread, look)
    return found
