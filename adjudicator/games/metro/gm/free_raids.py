"""«Псы бегут на Беговую от Динамо»: where a raid falls, in the GM's own words."""

from __future__ import annotations

from collections.abc import Iterator

from adjudicator.engine.free_words.speech import Paraphrase
from adjudicator.games.metro.gm.mentions import CUES, Mentions, in_russian
from adjudicator.games.metro.rules import raids
from adjudicator.games.metro.rules.raids import AimedRaid, Entrance, Raid
from adjudicator.reading.gm.cues import COMMON
from adjudicator.reading.gm.stretch import Stretch
from adjudicator.text.phrases import say


def awaited(said: Mentions) -> list[str]:
    """While a raid waits to be placed, its station likely places it, and a denial calls it off."""
    speech, position, raid = said.speech, said.position, said.position.dialogue
    if not isinstance(raid, Raid) or isinstance(raid, AimedRaid):
        return []
    is_of_raid = speech.hits(CUES, "mutants") or speech.hits(CUES, "raid")
    if speech.whole_post.hits(CUES, "no_raid") or (is_of_raid and speech.hits(COMMON, "denial")):
        return [CUES.form("no_raid")]
    ways = [way for way in raids.entrances(position, raid.victim) if _fits(said, way)]
    return [in_russian(say("raid.ruling", entrance=way.told(position))) for way in ways[:1]]


def read(said: Mentions) -> Iterator[Paraphrase]:
    speech, position, raid = said.speech, said.position, said.position.dialogue
    if not isinstance(raid, Raid):
        return
    if called_off := speech.hits(CUES, "no_raid"):
        ordinals = [one for one in speech.numbers if one.ordinal]
        denials = speech.hits(COMMON, "denial")
        yield Paraphrase(CUES.form("no_raid"), [*called_off, *ordinals, *denials, *speech.players])
        return
    mouths, mutants = speech.among(CUES, "mouth"), speech.hits(CUES, "mutants")
    attacks = bool(speech.hits(CUES, "raid") or mutants or speech.hits(CUES, "cult"))
    is_open = not isinstance(raid, AimedRaid)
    has_side = bool(mouths) or len(said.stations) > 1
    is_placed = said.stations or (is_open and mouths and mutants)
    if not is_placed or not (attacks or (is_open and has_side)) or said.names_gate:
        return
    ways = [way for way in raids.entrances(position, raid.victim) if _fits(said, way)]
    if is_open and not ways and (has_side or speech.hits(CUES, "raid")):
        yield Paraphrase("", (), sure=False)
    for way in ways[:1]:
        # The pack's name and strength are the dice's, so no number here rules anything.
        used: list[Stretch] = [*speech.numbers, *speech.players, *said.stations]
        lair = way in raids.cult_entrances(position, raid.victim)
        cult = bool(speech.hits(CUES, "cult"))
        hinted = lair and not (cult or mutants) and bool(speech.whole_post.hits(CUES, "cult"))
        if isinstance(raid, AimedRaid) and raid.way in ways and raid.cult >= cult:
            yield Paraphrase("", used)
            return
        key = "raid.cult_ruling" if cult or hinted else "raid.ruling"
        ruling = say(key, entrance=way.told(position))
        stakes = [one.kind for one in said.buildings if one.kind in raids.at_stake(way.station)]
        if stakes:
            ruling = say("raid.ruling_stake", ruling=ruling, branch=say(f"branch.{stakes[0]}"))
        lost_stake = not stakes and bool(speech.hits(CUES, "stake") and said.buildings)
        sure = len(ways) == 1 and (is_open or has_side) and not lost_stake
        yield Paraphrase(in_russian(ruling), used, sure)


def _fits(said: Mentions, way: Entrance) -> bool:
    """Every place named is the station or its way in, each in its own role."""
    speech, hit = said.speech, False
    if any(one.kind != way.mouth for one in speech.among(CUES, "mouth")):
        return False
    for named in said.stations:
        is_target = way.station.id in named.names and not speech.follows(CUES, "side", named)
        is_side = way.mouth in named.names and not speech.follows(CUES, "target", named)
        if not (is_target or is_side):
            return False
        hit = hit or is_target
    return hit
