"""The corrections that the thread is owed, where a result has changed since it was told."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from adjudicator.engine import results, stored
from adjudicator.engine.drafts import Line
from adjudicator.engine.replay import Replay
from adjudicator.engine.results import PASSING, Fact
from adjudicator.outputs.told import PLAIN, Told, Words
from adjudicator.outputs.wording import for_posts
from adjudicator.text.phrases import Phrase, PostLink, Series, say


class Correction(NamedTuple):
    subject: str
    phrase: Phrase
    # All that holds of the subject now.
    now: Words


class Results:
    """The game's public results as they now stand. `lines` are those of today's draft."""

    def __init__(self, replay: Replay, lines: Iterable[Line]) -> None:
        self._replay = replay
        drafted = [fact for line in lines for fact in line.facts]
        self.drafted = {fact.subject for fact in drafted}
        # A draft may tell of a close that has yet to be posted.
        foreseen = [fact for fact in drafted if not isinstance(fact.about, str)]
        ahead = {fact.subject for fact in foreseen}
        others = [fact for fact in replay.game.results() if fact.subject not in ahead]
        self._open = [*foreseen, *others]
        self.digests: dict[str, str] = {}
        for turn in replay.turns:
            self.digests |= dict.fromkeys(turn.revised, "") | turn.results
        verdicts = replay.open_verdicts()
        self.digests |= {verdict.label: "" for verdict in verdicts}
        of_posts = (fact for verdict in verdicts for fact in results.of_post(verdict))
        self.digests |= results.digests([*of_posts, *self._open])

    def words(self, facts: Iterable[Fact]) -> Words:
        return {fact.digest: for_posts(self._replay.catalogue).text(fact.phrase) for fact in facts}

    def of(self, subject: str) -> Words:
        replay = self._replay
        if subject in replay.verdicts:
            return self.words(results.of_post(replay.verdicts[subject]))
        if facts := [fact for fact in self._open if fact.subject == subject]:
            return self.words(facts)
        turn = next((one for one in replay.turns[::-1] if subject in one.results), None)
        facts = replay.history.judged(turn).results if turn else []
        return self.words(fact for fact in facts if fact.subject == subject)

    def corrections(self, told: Told) -> list[Correction]:
        changed = {
            subject: told.words(subject)
            for subject, digests in told.digests.items() - self.digests.items()
            if subject[0] != PLAIN and self._has_changed(subject, set(digests.split()))
        }
        changed |= dict(self._rewritten(told))
        found = filter(None, (self._correction(*one) for one in changed.items()))
        places = self._replay.ruling_index.places
        return sorted(found, key=lambda one: (places.get(one.subject, len(places)), one.subject))

    def _has_changed(self, subject: str, told: set[str]) -> bool:
        now = set(self.digests.get(subject, "").split())
        return any(digest[0] != PASSING or now - told for digest in told - now)

    def _rewritten(self, told: Told) -> Iterator[tuple[str, Words]]:
        """The close of a turn tells all its results, even where the GM used words of his own."""
        history, verdicts = self._replay.history, self._replay.verdicts
        standing = {turn.closed_by: turn for turn in self._replay.turns}
        for label, (first, *_) in history.closed_by.items():
            if (now := standing.get(label)) is first:
                continue
            differing = (
                first.results.items() ^ now.results.items() if now else first.results.items()
            )
            subjects = {one for one, _ in differing if one not in told.digests} - self.drafted
            facts = history.judged(first).facts() if subjects else []
            for subject in subjects:
                if subject in verdicts or subject[0] == "{":
                    yield subject, self.words(fact for fact in facts if fact.subject == subject)

    def _correction(self, subject: str, was: Words) -> Correction | None:
        now = self.of(subject)
        lost, new = _lacking(was, now), _lacking(now, was)
        untrue = [digest for digest in lost if digest[0] != PASSING]
        # The answer to a question is news, unless its turn is past.
        if not (untrue or (new and subject not in self.drafted)):
            return None
        if not untrue and all(digest[0] == PASSING for digest in new):
            return None
        change = say(
            "correction.change",
            was=_joined([was[one] for one in lost]) or say("correction.nothing"),
            now=_joined([now[one] for one in new or now]) or self._nothing(subject),
        )
        return Correction(subject, self._about(subject, change), now)

    def _nothing(self, subject: str) -> Phrase:
        messages = self._replay.messages
        ruled = messages[subject].ruled if subject in self._replay.verdicts else None
        voided = ruled and ruled.voided and not ruled.dismissed
        return say("correction.voided" if voided else "correction.nothing")

    def _about(self, subject: str, change: Phrase) -> Phrase:
        if subject[0] == "{":
            about = stored.decode(subject, Phrase, "a result that was told")
            return say("correction.about", what=about, text=change)
        verdict = self._replay.verdicts.get(subject)
        if not verdict or verdict.by_gm:
            return say("draft.about_gm", post=PostLink(subject), text=change)
        return say("draft.about", post=PostLink(subject), who=verdict.author, text=change)


def _lacking(some: Words, other: Words) -> list[str]:
    """A release may store the same words under another key."""
    return [one for one, text in some.items() if one not in other and text not in other.values()]


def _joined(texts: Sequence[str]) -> Series | None:
    return Series("; ", [with_links(text) for text in texts]) if texts else None


def with_links(words: str) -> Series:
    pieces = re.split(r">>((?:[0-9]+/)?[0-9]+)", words.rstrip("."))
    return Series("", [PostLink(piece) if at % 2 else piece for at, piece in enumerate(pieces)])
