"""Changes of Ravnica's characters and catalogues, in the GM's own words."""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import partial

from adjudicator.engine.free_words import changes
from adjudicator.engine.free_words.speech import Paraphrase, Speech
from adjudicator.games.ravnica.state.position import Position
from adjudicator.reading.gm import names
from adjudicator.reading.gm.cues import COMMON, Cues
from adjudicator.reading.gm.numbers import Number
from adjudicator.reading.gm.stretch import Hit, Stretch, is_covered, only_kind
from adjudicator.reading.morphology import Part, analyse, lemma

CUES = Cues("adjudicator.games.ravnica")


def number_of(speech: Speech, cue: str, besides: Number | None = None) -> Number | None:
    """The 3 of «дело №3» and of «третье дело»."""
    near = [
        (one.ordinal != (one.start < hit.start), one)
        for hit in speech.hits(CUES, cue)
        for one in speech.numbers
        if one != besides and re.fullmatch(COMMON.form("numbering"), speech.between(hit, one))
    ]
    return min(near, key=lambda pair: pair[0])[1] if near else None


def _device(speech: Speech, world: Position) -> Iterator[Paraphrase]:
    level = number_of(speech, "upgrade")
    values = [one for one in speech.numbers if one != level]
    if len(values) != 1 or not (level or speech.hits(CUES, "target")):
        return
    devices = names.find(speech.text, list(world.devices))
    form = "upgrade" if level else "target"
    ruling = partial(CUES.form, form, level=level and level.text, n=values[0].text)
    if not devices and (noun := _first_noun(speech)):
        yield Paraphrase(ruling(device=noun), speech.numbers, False)
    for device in devices[:1]:
        name = device.names[0]
        design = world.devices[name]
        known = design.upgrades.get(level.text) if level else design.target
        sure = (
            len(devices) == 1
            and not values[0].sign
            and bool(level) == bool(speech.hits(CUES, "upgrade"))
        )
        # A figure that is already entered may be a player's sum, told back to him.
        sure = sure and (known is None or not speech.occasion.linked)
        yield Paraphrase(ruling(device=name), speech.numbers, sure)


def _first_noun(speech: Speech) -> str | None:
    """A guess at a device that the catalogue lacks."""
    cues = [*speech.hits(CUES, "target"), *speech.hits(CUES, "upgrade")]
    for word in re.finditer(r"[^\W\d_]+", speech.folded):
        if analyse(word[0]).part is Part.NOUN and not is_covered(Hit("", *word.span()), cues):
            return lemma(word[0])
    return None


def _spell(speech: Speech, world: Position) -> Iterator[Paraphrase]:
    minutes = next((one for one in speech.numbers if _precedes(speech, one, "minutes")), None)
    level = number_of(speech, "level", besides=minutes)
    if level and minutes and (titles := _spells(speech, world)):
        ruling = CUES.form("spell", name=titles[0], level=level.text, minutes=minutes.text)
        yield Paraphrase(ruling, [level, minutes], len(titles) == 1)


def _precedes(speech: Speech, number: Number, cue: str) -> bool:
    return any(0 <= hit.start - number.end <= 1 for hit in speech.hits(CUES, cue))


def _spells(speech: Speech, world: Position) -> list[str]:
    known = [one.names[0] for one in names.find(speech.text, list(world.spells))]
    return known or [speech.text[one.start : one.end] for one in speech.hits(CUES, "quoted")]


def _will(speech: Speech, world: Position) -> Iterator[Paraphrase]:
    for who, amount, used, sure in changes.find(speech, speech.hits(CUES, "will")):
        if speech.numbers and (amount.clear or speech.sure_players):
            what = CUES.form("will", n=amount.text if amount.clear else amount.number.text)
            yield Paraphrase(COMMON.form("adjust", who=who, what=what), used, sure)


def _goods(speech: Speech, world: Position) -> Iterator[Paraphrase]:
    ways, who = speech.among(COMMON, "way"), speech.subject()
    way = only_kind(one for one in ways if one.kind != "set")
    if not (way and who and speech.named):
        return
    counts, suits = speech.numbers[:1], speech.among(CUES, "suit")
    things = names.find(speech.text, [*world.spells, *world.parts, *world.devices])
    used: list[Stretch] = [*ways, *speech.named]
    if things and things[0].names[0] in world.parts:
        what = " ".join([things[0].names[0], *(one.text for one in counts)])
        used += counts
    elif things:
        what = CUES.form("named", name=things[0].names[0])
    elif suits and counts:
        what = f"{CUES.form(suits[0].kind)} {counts[0].text}"
        used += counts
    else:
        return
    sure = len(things or suits) == 1 and not speech.hits(COMMON, "report")
    yield Paraphrase(COMMON.form("adjust", who=who, what=CUES.form(way, what=what)), used, sure)


def _life(speech: Speech, world: Position) -> Iterator[Paraphrase]:
    states = speech.among(CUES, "state")
    # The dead are no longer among the players.
    named = speech.spoken_of(list(world.players)) if states else []
    if len({one.names for one in named}) != 1:
        return
    character, state, used = world.players[named[0].names[0]], states[0].kind, [*states, *named]
    holds = {"healed": not character.dies_at, "alive": not character.dead, "dead": character.dead}
    ruling = COMMON.form("adjust", who=character.name, what=CUES.form(state))
    sure = only_kind(states) is not None and state != "dead" and len(named[0].names) == 1
    yield Paraphrase("", used) if holds[state] else Paraphrase(ruling, used, sure)


def _standing(speech: Speech, world: Position) -> Iterator[Paraphrase]:
    """Citizenship, an engineer's licence or a place in a guild, given or taken away."""
    ranks, ousted = speech.among(CUES, "rank"), speech.hits(CUES, "ousted")
    guilds = names.find(speech.text, world.guilds)
    if not (ranks or (ousted and (guilds or speech.hits(CUES, "guild")))):
        return
    named = [one for one in speech.spoken_of(list(world.players)) if not is_covered(one, guilds)]
    if len({one.names for one in named}) != 1:
        return
    character, rank = world.players[named[0].names[0]], ranks[-1].kind if ranks else ""
    guild = guilds[-1].names[0] if guilds else character.guild
    if rank in ("citizen", "engineer"):
        what = CUES.form("not" if ousted else "is", what=CUES.form(rank))
        holds = getattr(character, rank) == (not ousted)
    elif ousted:
        what, holds = CUES.form("guildless"), not character.guild
    elif guild:
        what = f"{CUES.form(rank)} {guild}"
        holds = (character.guild, character.standing) == (guild, rank)
    else:
        return
    used = [*ranks, *ousted, *guilds, *named]
    ruling = COMMON.form("adjust", who=character.name, what=what)
    is_clear = len(named[0].names) == 1 and len(guilds) < 2 and len({one.kind for one in ranks}) < 2
    # «Выдаёт себя за гражданина» confers nothing.
    confers = [*speech.hits(CUES, "conferred"), *speech.among(COMMON, "way"), *ousted]
    sure = is_clear and not speech.has_other_verb([*used, *confers])
    sure = sure and not (ousted and rank in ("servant", "member"))
    yield Paraphrase("", used) if holds else Paraphrase(ruling, used, sure)


READERS = _device, _spell, _will, _goods, _life, _standing
