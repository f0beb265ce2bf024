"""Bloodsquad's rulings in the GM's own words."""

from __future__ import annotations

from collections.abc import Iterator

from adjudicator.engine.free_words import changes
from adjudicator.engine.free_words.speech import Paraphrase, Speech, first_fitting
from adjudicator.games.bloodsquad.state.position import Character, Position
from adjudicator.reading.gm.cues import COMMON, Cues
from adjudicator.reading.gm.stretch import only_kind

CUES = Cues("adjudicator.games.bloodsquad")


def paraphrases(speech: Speech, world: Position) -> list[Paraphrase]:
    readers = _coin, _urge, _sheet, _state
    return first_fitting(read(speech, world) for read in readers)


def _coin(speech: Speech, world: Position) -> Iterator[Paraphrase]:
    sides, who = speech.among(CUES, "coin"), speech.subject()
    victims = [one.on for one in world.stuns if who in (None, one.on, one.by)]
    if sides and victims:
        ruling = CUES.form("coin", who=victims[0], side=CUES.form(sides[0].kind))
        used = [*sides, *(one for one in speech.players if victims[0] in one.names)]
        yield Paraphrase(ruling, used, len(victims) == 1 and only_kind(sides) is not None)


def _urge(speech: Speech, world: Position) -> Iterator[Paraphrase]:
    named = [(one, world.players[one.names[0]]) for one in speech.named]
    driven = [(one, who) for one, who in named if who.berserk_until or who.compelled]
    if len(named) == 1 and named[0][1].compelled and (cues := speech.hits(CUES, "sated")):
        yield Paraphrase(CUES.form("sated", who=named[0][1].name), [*cues, *speech.named])
    elif len(named) == 2 and driven:
        aimed_at = [one for one, _ in named if speech.follows(CUES, "towards", one)]
        at, drinker = next((pair for pair in driven if pair[0] not in aimed_at), driven[0])
        target = next(who for one, who in named if one is not at)
        if cues := speech.hits(CUES, "quarry"):
            ruling = CUES.form("quarry", who=drinker.name, target=target.name)
            yield Paraphrase(ruling, [*cues, *speech.named], at not in aimed_at)
    elif len(named) == 1 and (cues := speech.hits(CUES, "quarry")):
        # «Влечёт его к Маре»: the drinker is in the plain words, or is the one who has no aim yet.
        drinkers = [one for one in _aimless(world) if one is not named[0][1]]
        told = {name for one in speech.whole_post.players for name in one.names}
        drinkers = [one for one in drinkers if one.name in told] or drinkers
        for drinker in drinkers[:1]:
            ruling = CUES.form("quarry", who=drinker.name, target=named[0][1].name)
            sure = len(drinkers) == 1 and not named[0][1].aimless
            yield Paraphrase(ruling, [*cues, *speech.named], sure)


def _aimless(world: Position) -> list[Character]:
    return [one for one in world.players.values() if one.aimless]


def awaited(speech: Speech, world: Position) -> list[str]:
    """The target of an urge, or the silence of one who owes an answer."""
    named = [name for one in speech.named for name in one.names]
    for drinker in _aimless(world):
        if len(others := set(named) - {drinker.name}) == 1:
            return [CUES.form("quarry", who=drinker.name, target=others.pop())]
    owing = {one.on for one in world.attacks} | {one.on for one in world.stuns}
    if (who := speech.subject()) in owing and speech.whole_post.hits(CUES, "absent"):
        return [COMMON.form("skip", who=who)]
    return []


def _sheet(speech: Speech, world: Position) -> Iterator[Paraphrase]:
    units, colours = speech.among(CUES, "unit"), speech.among(CUES, "colour")
    if not (speech.players or speech.numbers) or speech.hits(COMMON, "skip"):
        return
    for who, amount, used, sure in changes.find(speech, units):
        kind, text = amount.unit.kind, amount.text
        what = CUES.form(kind)
        if kind in ("attack", "defence"):
            if not colours:
                continue
            what, sure = f"{CUES.form(colours[0].kind)} {what}", sure and len(colours) == 1
        elif kind in ("hp", "max_hp", "rank") and not amount.clear:
            if not speech.numbers:
                continue
            # «У Каина 10 хитов» sets them, unless that is what he has.
            text = amount.number.text
            sure = bool(speech.hits(CUES, "has")) and not speech.hits(COMMON, "report")
        character = world.players.get(who)
        is_aimed = speech.players or speech.hits(COMMON, "pronoun") or who not in world.players
        if is_aimed or amount.number.sign or speech.hits(COMMON, "granting"):
            sure = sure and not (
                character and kind == "hp" and _may_repeat(speech, character, world)
            )
            yield Paraphrase(COMMON.form("adjust", who=who, what=f"{what} {text}"), used, sure)


def _may_repeat(speech: Speech, character: Character, world: Position) -> bool:
    """In a fight, «теряет 10 хитов» may tell of a blow that the rules have dealt."""
    return bool(world.fight_of(character) and speech.hits(CUES, "suffers"))


def _state(speech: Speech, world: Position) -> Iterator[Paraphrase]:
    states = speech.among(CUES, "state")
    # The dead are no longer among the players.
    named = speech.spoken_of(list(world.players)) if states else []
    if len({one.names for one in named}) != 1:
        return
    character, state, used = world.players[named[0].names[0]], states[0].kind, [*states, *named]
    holds = {
        "out": not world.fight_of(character),
        "awake": character.conscious,
        "alive": not character.dead,
        "dead": character.dead,
        "stunned": not character.conscious,
    }
    ruling = COMMON.form("adjust", who=character.name, what=CUES.form(state))
    sure = only_kind(states) is not None and len(named[0].names) == 1 and state != "dead"
    yield Paraphrase("", used) if holds[state] else Paraphrase(ruling, used, sure)
