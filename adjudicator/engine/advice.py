"""The ruling that would work on a post where another has changed nothing."""

from __future__ import annotations

from adjudicator.engine.verdicts import Status, Verdict
from adjudicator.text.phrases import Phrase, PostLink, say


def instead(kind: str | None, verdict: Verdict, *, voided: bool) -> Phrase:
    post = PostLink(verdict.label)
    halted = [one for one in verdict.outcomes if one.status in (Status.QUESTION, Status.REJECTED)]
    reason = next((one.reason.phrase for one in halted if one.reason), None)
    if voided:
        key = "voided"
    elif kind == "edit":
        key = "no_edit"
    elif not verdict.outcomes:
        key = "no_order"
    elif not reason:
        key = "stands"
    elif verdict.by_stranger and kind != "author":
        key = "stranger"
    elif verdict.status is Status.QUESTION:
        key = "asks"
    else:
        key = "firm" if kind == "allow" else "refused"
    return say(f"instead.{key}", post=post, reason=reason)
