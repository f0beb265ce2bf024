"""Words and nicknames that the GM has taught. Each acts on the posts after its ruling."""

from __future__ import annotations

import re
from dataclasses import dataclass, replace
from functools import lru_cache

from adjudicator.engine import extra
from adjudicator.engine.court import Hearing, Question
from adjudicator.engine.messages import Message
from adjudicator.engine.record import Json
from adjudicator.errors import CannotRunError
from adjudicator.reading.clauses import acts
from adjudicator.reading.lexicon import Lexicon, Sense
from adjudicator.reading.morphology import Part, analyse
from adjudicator.reading.patterns import pattern
from adjudicator.reading.russian import example
from adjudicator.reading.tokens import fold, spelling
from adjudicator.text.phrases import say

_LONGEST = 60
_KEY = "taught_words"
_QUOTED = re.compile(r'«[^»]*»|“[^”]*”|"[^"]*"')


@dataclass(frozen=True, slots=True, eq=False)
class Glossary:
    # Each word with what it stands for.
    entries: tuple[tuple[str, str], ...] = ()

    @classmethod
    def taken_from(cls, start: Json) -> tuple[Glossary, Json]:
        """The words that a start position holds, and that position as its game reads it."""
        words, rest = extra.taken(start, _KEY, {})
        if not isinstance(words, dict) or not all(isinstance(one, str) for one in words.values()):
            raise CannotRunError(
                f"extra.{_KEY} in the start position must be like {example('taught')}."
            )
        return cls(tuple(words.items())), rest

    def added_to(self, position: dict[str, Json]) -> dict[str, Json]:
        return extra.added(position, _KEY, dict(self.entries)) if self.entries else position

    def teach(self, hearing: Hearing, rule: str, words: str) -> None:
        parts = [part.strip(' .«»“”"') for part in pattern("means").split(words, maxsplit=1)]
        if len(parts) != 2 or not all(spelling(one) and len(one) <= _LONGEST for one in parts):
            raise Question(rule, "ruling.garbled", example=say("ruling.example.word"))
        word, meaning = parts
        others = (one for one in self.entries if spelling(one[0]) != spelling(word))
        hearing.journal.set(self, entries=(*others, (word, meaning)))
        hearing.announce(rule, "ruling.word", word=word, meaning=meaning)

    def translated(self, message: Message) -> Message:
        if not self.entries:
            return message
        post = message.post
        letters = (one and one._replace(text=self._plain(one.text)) for one in message.letters)
        return replace(
            message,
            words=self._plain(message.words),
            post=replace(post, private=post.private and self._plain(post.private)),
            letters=tuple(letters),
        )

    def _plain(self, text: str) -> str:
        """A name or a law in quotes keeps its own words."""
        quoted = [range(*found.span()) for found in _QUOTED.finditer(text)]
        for term in reversed(_lexicon(self.entries).read(text)):
            meanings = term.values("name") or (term.values("deed") if acts(term) else ())
            if meanings and not any(term.start in span for span in quoted):
                text = text[: term.start] + meanings[-1] + text[term.end :]
        return text


@lru_cache(maxsize=4)
def _lexicon(entries: tuple[tuple[str, str], ...]) -> Lexicon:
    """A noun in every case; a verb only in the forms that order, as its meaning will be."""
    lexicon = Lexicon()
    for word, meaning in entries:
        if _is_verb(word, meaning):
            lexicon.learn({"deed": {meaning: [word.lstrip("=#")]}})
        else:
            lexicon.learn_name(word, Sense("name", meaning))
    return lexicon


def _is_verb(word: str, meaning: str) -> bool:
    """«Вадим» and «сеть» only end like one, and so does whatever stands for a name."""
    if not pattern("verb_ending").search(word):
        return False
    own, meant = (analyse(fold(one.split()[0]), as_verb=True) for one in (word, meaning))
    verbs = (Part.VERB, Part.INFINITIVE)
    if meant.part in verbs and meant.listed and not meant.proper:
        return True
    return meaning[0].islower() and (own.part in verbs or not own.listed)
