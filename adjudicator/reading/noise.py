"""Text that is not worth a dictionary."""

from __future__ import annotations

from adjudicator.reading.lexicon import Lexicon

_FEWEST_WORDS = 40
# Prose on any subject has more, in its prepositions and pronouns alone.
_MOST_KNOWN = 0.1


def is_noise(text: str, lexicon: Lexicon) -> bool:
    """Many words, and next to none that the vocabulary has."""
    words = [term for term in lexicon.read(text) if term.head.isalpha()]
    known = sum(bool(term.senses) for term in words)
    return len(words) >= _FEWEST_WORDS and known < _MOST_KNOWN * len(words)
