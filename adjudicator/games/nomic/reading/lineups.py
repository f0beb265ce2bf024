"""The order of turns that a post may set: every player, as the post names them one by one."""

from __future__ import annotations

from collections.abc import Mapping

from adjudicator.engine.messages import Message
from adjudicator.games.nomic.reading import lexing
from adjudicator.games.nomic.state.position import Position
from adjudicator.kit import parts
from adjudicator.reading.model.mentions import Name, mentions
from adjudicator.reading.model.passage import Passage
from adjudicator.reading.terms import Sense

_FEWEST = 3


def named(position: Position, message: Message, players: Mapping[Sense, Name]) -> list[str]:
    """Nothing, unless the bold words name all of them."""
    if len(message.words.split()) < len(position.names) or len(position.names) < _FEWEST:
        return []
    passage = Passage.of(parts.stretches(message, parts.OPEN), lexing.lexicon(position))
    found = [
        (one.at, one.value, one.likeness == "exact")
        for one in mentions(passage, players)
        if one.kind == "player" and one.at is not None and one.likeness != "link"
    ]
    found += [
        (word.at, message.player or "", False)
        for word in passage.words
        if {"me", "self"} & set(word.term.values("word"))
    ]
    # A list comes after the words that bring it in, so a player's last mention counts.
    ranked = sorted(found, key=lambda one: (one[2], one[0]))
    places = {name: at for at, name, _ in ranked if passage.words[at].is_bold}
    whole = places.keys() == set(position.names) and len(set(places.values())) == len(places)
    return sorted(places, key=places.__getitem__) if whole else []
