"""The stations, goods and buildings that the GM's own words name."""

from __future__ import annotations

from functools import cache, cached_property

from adjudicator.engine.free_words.speech import Speech
from adjudicator.games.metro.reading import vocabulary
from adjudicator.games.metro.rules import raids
from adjudicator.games.metro.rules.raids import Raid
from adjudicator.games.metro.state.position import Position
from adjudicator.reading import nicknames
from adjudicator.reading.gm.cues import Cues
from adjudicator.reading.gm.names import Named
from adjudicator.reading.gm.stretch import Hit, is_covered
from adjudicator.reading.lexicon import Sense, Term
from adjudicator.text.phrases import Catalogue

CUES = Cues("adjudicator.games.metro")


class Mentions:
    def __init__(self, speech: Speech, position: Position) -> None:
        self.speech, self.position = speech, position
        lexicon = vocabulary.lexicon(position)
        terms = lexicon.read(speech.text)
        if isinstance(raid := position.dialogue, Raid):
            # «Охотка» will do for one of the few stations that the raid can concern.
            ways = raids.entrances(position, raid.victim)
            near = {Sense("station", id) for way in ways for id in (way.station.id, way.mouth)}
            terms = nicknames.resolve(terms, speech.text, lexicon, (), near.__contains__)
        self._terms = [one for one in terms if not is_covered(_span(one), speech.sure_players)]

    @cached_property
    def stations(self) -> list[Named]:
        """Each with the ids that it may mean. «Библиотека» alone is the building."""
        known = self.position.stations
        return [
            Named(ids, term.start, term.end)
            for term in self._terms
            if (ids := tuple(one for one in term.values("station") if one in known))
            and not self._is_building(term)
        ]

    def _is_building(self, term: Term) -> bool:
        return term.means("building") and " " not in self.speech.text[term.start : term.end]

    @cached_property
    def goods(self) -> list[Hit]:
        """A lone letter is a unit only right after a number."""
        ends = {one.end + gap for one in self.speech.numbers for gap in (0, 1)}
        return [
            Hit(kinds[0], term.start, term.end)
            for term in self._terms
            if (kinds := term.values("goods") or ("platoons",) * term.means("platoons", "some"))
            and (len(term.head) > 1 or term.start in ends)
            and not is_covered(_span(term), self.speech.hits(CUES, "piece"))
        ]

    @property
    def names_gate(self) -> bool:
        """And not just Красные Ворота."""
        return any(not is_covered(one, self.stations) for one in self.speech.hits(CUES, "gate"))

    @cached_property
    def buildings(self) -> list[Hit]:
        return [
            Hit(term.values("building")[0], term.start, term.end)
            for term in self._terms
            if term.means("building") and not is_covered(_span(term), self.stations)
        ]


def _span(term: Term) -> Hit:
    return Hit(term.head, term.start, term.end)


def in_russian(phrase: object) -> str:
    return _catalogue().text(phrase)


@cache
def _catalogue() -> Catalogue:
    return Catalogue("adjudicator.games.metro")
