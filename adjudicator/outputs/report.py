"""The verification report."""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from adjudicator.engine.record import LoggedPost
from adjudicator.engine.replay import Replay
from adjudicator.engine.results import cited
from adjudicator.engine.verdicts import Verdict
from adjudicator.outputs import evidence
from adjudicator.text.phrases import Catalogue, Phrase, PostLink, say

_MOST_QUOTED = 200


class Finding(NamedTuple):
    kind: str
    post: str | None
    message: str
    # Each a single line.
    evidence: tuple[str, ...] = ()
    url: str | None = None

    @property
    def identity(self) -> tuple[str, str | None, str]:
        """What makes it the same finding on another run."""
        return self.kind, self.post, self.message

    def as_json(self) -> dict[str, object]:
        post = int(self.post) if self.post and self.post.isdigit() else self.post
        return self._asdict() | {"post": post, "evidence": list(self.evidence)}


# The findings of closed turns, by their keys, under one config.
Known = dict[str, list[Finding]]


def findings(replay: Replay, *, private: bool, known: Known | None = None) -> list[Finding]:
    """`known` is kept up to date, so that a later call need not load the closed turns."""
    index, found, place = replay.ruling_index, list[Finding](), 0
    # These may have been changed after their turn closed.
    moved = [*replay.changed_posts(), *map(index.post, replay.revised)]
    unsettled = sorted(index.places[one.label] for one in moved)
    for turn in replay.turns:
        end = place + turn.count
        if known is None or bisect_left(unsettled, place) < bisect_left(unsettled, end):
            found += _among(replay, place, end, private)
        else:
            if (key := turn.key) not in known:
                known[key] = list(_among(replay, place, end, private))
            found += known[key]
        place = end
    return [*found, *_among(replay, place, replay.verdicts.heard, private)]


def _among(replay: Replay, first: int, end: int, private: bool) -> Iterator[Finding]:
    words, zone = replay.catalogue.text, replay.record.zone
    for entry in replay.ruling_index.entries[first:end]:
        if not isinstance(entry, LoggedPost):
            continue
        verdict = replay.verdicts[entry.label]
        for kind, text, grounds in _found(verdict if private else verdict.public()):
            shown = [*evidence.of_post(entry, zone, private=private), *grounds]
            message = words(say("report.about", who=verdict.author, text=text))
            yield Finding(kind, entry.label, message, evidence.lines(shown, replay.catalogue))


def _found(verdict: Verdict) -> Iterator[tuple[str, Phrase, list[Phrase]]]:
    for outcome in verdict.outcomes:
        if outcome.obstacle:
            words = outcome.words[:_MOST_QUOTED] + "…" * (len(outcome.words) > _MOST_QUOTED)
            text = say("report.order", words=words, reason=cited(outcome.obstacle))
            yield outcome.status.value, text, evidence.of_order(outcome)
    for outcome in verdict.outcomes:
        for step in outcome.steps:
            if step.warning:
                yield step.warning, cited(step), evidence.of_order(outcome)
    remarks = (*verdict.remarks, *verdict.afterwards)
    yield from ((step.warning, cited(step), []) for step in remarks if step.warning)


def as_json(found: Sequence[Finding]) -> dict[str, object]:
    return {"findings": [finding.as_json() for finding in found]}


def total(found: Sequence[Finding], posts: int) -> Phrase:
    return say("report.total" if found else "report.clean", posts=posts, findings=len(found))


def text(found: Sequence[Finding], posts: int, catalogue: Catalogue) -> list[str]:
    lines = []
    for kind, post, message, grounds, url in found:
        heading = (
            say("report.finding", post=PostLink(post), kind=kind, text=message)
            if post
            else say("report.general", kind=kind, text=message)
        )
        lines.append(" ".join(catalogue.text(heading).split()))
        lines += [f"    {line}" for line in (url, *grounds) if line]
    return [*lines, catalogue.text(total(found, posts))]
