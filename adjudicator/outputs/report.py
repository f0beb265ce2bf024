"""The verification report."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from adjudicator.core.drafts import cited
from adjudicator.core.phrases import Catalogue, Phrase, PostLink, say
from adjudicator.core.replay import Replay
from adjudicator.core.verdicts import Status, Verdict

_MOST_QUOTED = 200


class Finding(NamedTuple):
    kind: str
    post: str | None
    message: str

    def as_json(self) -> dict[str, object]:
        post = int(self.post) if self.post and self.post.isdigit() else self.post
        return {"kind": self.kind, "post": post, "message": self.message}


def findings(replay: Replay, *, private: bool) -> list[Finding]:
    catalogue = replay.catalogue
    return [
        Finding(
            kind, verdict.label, catalogue.text(say("report.about", who=verdict.author, text=text))
        )
        for verdict in replay.verdicts.values()
        for kind, text in _found(verdict if private else verdict.public())
    ]


def _found(verdict: Verdict) -> Iterator[tuple[str, Phrase]]:
    for outcome in verdict.outcomes:
        if outcome.reason and (outcome.open_question or outcome.status is Status.REJECTED):
            words = outcome.words[:_MOST_QUOTED] + "…" * (len(outcome.words) > _MOST_QUOTED)
            yield (
                outcome.status.value,
                say("report.order", words=words, reason=cited(outcome.reason)),
            )
    yield from ((step.warning, cited(step)) for step in verdict.steps if step.warning)


def text(found: Sequence[Finding], posts: int, catalogue: Catalogue) -> list[str]:
    lines = [
        say("report.finding", post=PostLink(post), kind=kind, text=message)
        if post
        else say("report.general", kind=kind, text=message)
        for kind, post, message in found
    ]
    total = say("report.total" if found else "report.clean", posts=posts, findings=len(found))
    return [catalogue.text(line) for line in (*lines, total)]
