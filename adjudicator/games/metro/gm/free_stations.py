"""A station's owner, building or gate, changed in the GM's own words."""

from __future__ import annotations

from collections.abc import Iterator

from adjudicator.engine.free_words.speech import Paraphrase
from adjudicator.games.metro.gm.mentions import CUES, Mentions, in_russian
from adjudicator.games.metro.rules import geography
from adjudicator.games.metro.state.position import BRANCHES, Station
from adjudicator.reading.gm.cues import COMMON
from adjudicator.reading.gm.stretch import Stretch, only_kind
from adjudicator.text.phrases import say


def read(said: Mentions) -> Iterator[Paraphrase]:
    if not said.stations:
        return
    if said.names_gate:
        yield from _gate(said)
    elif said.stations[1:]:
        yield from _neutral(said)
    else:
        stations = [said.position.stations[id] for id in said.stations[0].names]
        # Of two with one name, the one that is held is likelier.
        station = max(stations, key=lambda one: one.owner in said.position.factions)
        for found in _building(said, station) if said.buildings else _owner(said, station):
            yield found._replace(sure=found.sure and len(stations) == 1)


def _ruling(said: Mentions, station: Station, what: str, *used: Stretch, sure: bool) -> Paraphrase:
    ruling = COMMON.form("adjust", who=in_russian(said.position.told(station)), what=what)
    sure = sure and not said.speech.hits(COMMON, "report")
    return Paraphrase(ruling, [*used, *said.stations], sure)


def _neutral(said: Mentions) -> Iterator[Paraphrase]:
    """«Калужская и Коньково независимы». It may only describe the map, so it is a suggestion."""
    neutral = said.speech.among(CUES, "neutral")
    stations = [said.position.stations[one.names[0]] for one in said.stations]
    if (kind := only_kind(neutral)) and not (said.goods or said.speech.sure_players):
        for station in (one for one in stations if one.owner != kind):
            yield _ruling(said, station, CUES.form(kind), *neutral, sure=False)


def _owner(said: Mentions, station: Station) -> Iterator[Paraphrase]:
    speech = said.speech
    cues, neutral = speech.hits(CUES, "owning"), speech.among(CUES, "neutral")
    heirs = [one for one in speech.sure_players if station.owner not in one.names]
    is_bare = speech.length <= len(station.name.split()) + 2 and "—" in speech.text
    if said.goods or not (cues or is_bare or (neutral and speech.hits(CUES, "there_is"))):
        yield from _neutral(said)
        return
    if len(heirs) == 1:
        what = CUES.form("owner", who=heirs[0].names[0])
        sure = len(heirs[0].names) == 1
        yield _ruling(said, station, what, *speech.sure_players, *cues, sure=sure)
    elif (kind := only_kind(neutral)) and kind != station.owner:
        yield _ruling(said, station, CUES.form(kind), *speech.sure_players, *neutral, sure=True)
    elif speech.sure_players and not heirs:
        yield Paraphrase("", [*speech.sure_players, *said.stations])


def _building(said: Mentions, station: Station) -> Iterator[Paraphrase]:
    speech, item = said.speech, said.buildings[0]
    ways = speech.among(COMMON, "way")
    gone = [*speech.hits(CUES, "gone"), *(one for one in ways if one.kind == "lose")]
    given = [*speech.hits(CUES, "there_is"), *(one for one in ways if one.kind == "gain")]
    ones = [one for one in speech.numbers if one.size == 1 and one.sign]
    if item.kind == "checkpoint" or not (gone or given or ones or "—" in speech.text):
        return
    adds = not gone and not any(one.sign < 0 for one in ones)
    owners = [one for one in speech.players if station.owner in one.names]
    used = [*gone, *given, *ones, *owners, item]
    if not ways and item.kind not in BRANCHES and (item.kind in station.buildings) == adds:
        yield Paraphrase("", used)
        return
    name = say(f"{'branch' if item.kind in BRANCHES else 'building'}.{item.kind}")
    what = f"{in_russian(name)} {'+1' if adds else '-1'}"
    sure = len(said.buildings) == 1 and item.kind not in BRANCHES and not said.goods
    yield _ruling(said, station, what, *used, sure=sure)


def _gate(said: Mentions) -> Iterator[Paraphrase]:
    speech, position = said.speech, said.position
    states, mouths = speech.among(CUES, "gate"), speech.among(CUES, "mouth")
    sides = [one for one in said.stations if speech.follows(CUES, "towards", one, words=1)]
    homes = [one for one in said.stations if one not in sides]
    named = {*(one.kind for one in mouths), *(id for one in sides for id in one.names)}
    if not states:
        return
    places = [
        (station, mouth)
        for station in map(position.stations.__getitem__, homes[0].names if len(homes) == 1 else ())
        for mouth in geography.mouths(position, station)
        if mouth in named
    ]
    if not places:
        yield Paraphrase("", (), sure=False)
    for station, mouth in places[:1]:
        side, state = in_russian(position.told_mouth(mouth)), say(f"gate.{states[0].kind}")
        what = CUES.form("gate", mouth=side, state=in_russian(state))
        sure = len(places) == 1 and only_kind(states) is not None
        yield _ruling(said, station, what, *states, *mouths, sure=sure)
