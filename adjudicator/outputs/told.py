"""What the thread has been told."""

from __future__ import annotations

from adjudicator.engine import stored
from adjudicator.engine.drafts import Line
from adjudicator.text.phrases import Phrase

# Begins the subject of a line that is said once and is no result.
PLAIN = "="
# The words in which each fact was told, by its digest.
Words = dict[str, str]


class Told:
    """Held in memory. A subclass adds what earlier runs have logged."""

    def __init__(self, digests: dict[str, str] | None = None) -> None:
        # By subject, as `results.digests` gives them.
        self.digests = digests or {}
        # What has been told since the log was read, each with the post that told it.
        self.fresh: dict[str, tuple[str, Words]] = {}

    def words(self, subject: str) -> Words:
        if subject in self.fresh:
            return self.fresh[subject][1]
        return self.stored_words(subject) if subject in self.digests else {}

    def stored_words(self, subject: str) -> Words:
        raise KeyError(subject)

    def tell(self, post: str, subject: str, words: Words) -> None:
        """From that post on, this is all that the thread holds true of the subject."""
        self.digests[subject] = " ".join(sorted(words))
        self.fresh[subject] = post, words

    def has(self, line: Line) -> bool:
        if not line.facts:
            return plain_subject(line.phrase) in self.digests
        return all(fact.digest in self.digests.get(fact.subject, "") for fact in line.facts)


def plain_subject(phrase: Phrase) -> str:
    return PLAIN + stored.digest(stored.encode(phrase), 8)
