"""What the games with no turns share in telling the learned reader about a post."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping
from functools import cache, lru_cache

from adjudicator.engine.court import Court
from adjudicator.engine.messages import Message
from adjudicator.kit.turnless.reader import vocabulary
from adjudicator.reading.lexicon import Lexicon, Sense
from adjudicator.reading.model.mentions import Name
from adjudicator.text import resources

Named = Iterator[tuple[Sense, Name]]


@cache
def hinted(package: str) -> Lexicon:
    """The grammar's words, and looser ones that are only evidence for the model."""
    hints = resources.table(package, "hints.ru.toml")
    return Lexicon(vocabulary(package, "words.ru.toml")).learn(hints)


@lru_cache(maxsize=64)
def spellings(package: str, kind: str) -> Mapping[str, str]:
    """How plain wordings spell each value of that kind of term."""
    return dict(resources.table(package, "forms.ru.toml")["spellings"][kind])


def terms(package: str, kind: str, ties: Callable[[str], Mapping[str, object]]) -> Named:
    """The vocabulary's values of that kind, as names."""
    for value, spelling in spellings(package, kind).items():
        yield Sense(kind, value), Name(spelling, ("any", *holding(ties(value))))


def holding(claims: Mapping[str, object]) -> tuple[str, ...]:
    return tuple(tag for tag, holds in claims.items() if holds)


def linked(court: Court, message: Message, player: str) -> tuple[str, ...]:
    """His posts that the message links to."""
    return tuple(one for one in message.links if one and court.verdicts[one].player == player)


def unordered(value: object) -> object:
    """A dumped position, whatever the order in which a post listed its targets or its cards."""
    if isinstance(value, dict):
        return {key: unordered(value[key]) for key in sorted(value)}
    return sorted(map(unordered, value), key=repr) if isinstance(value, list) else value
