"""Ravnica's rulings on cases, wars and duels, in the GM's own words."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from adjudicator.engine.free_words.speech import Paraphrase, Speech, first_fitting
from adjudicator.games.ravnica.gm import free_sheets
from adjudicator.games.ravnica.gm.free_sheets import CUES, number_of
from adjudicator.games.ravnica.state.position import Position
from adjudicator.reading.gm import names
from adjudicator.reading.gm.numbers import Number
from adjudicator.reading.gm.stretch import Stretch, only_kind


def paraphrases(speech: Speech, world: Position) -> list[Paraphrase]:
    readers = _overload, _case, _duel, _war, *free_sheets.READERS, _unlock
    return first_fitting(read(speech, world) for read in readers)


def _meant(number: Number | None, likely: Sequence[str]) -> tuple[str, bool]:
    """The case, war or duel, and whether there is no doubt of it."""
    if number:
        return number.text, number.text in likely
    return next(iter(likely), ""), len(likely) == 1


def _parties(speech: Speech, parties: Sequence[str]) -> list[Stretch]:
    return [one for one in speech.players if set(one.names) & set(parties)]


def _concerns(speech: Speech, parties: Sequence[str]) -> bool:
    return all(set(one.names) & set(parties) for one in speech.sure_players)


def _case(speech: Speech, world: Position) -> Iterator[Paraphrase]:
    results, number = speech.among(CUES, "result"), number_of(speech, "case")
    if not (results and speech.hits(CUES, "case")):
        return
    result = "met" if any(one.kind == "met" for one in results) else "closed"
    states = ("decided",) if result == "met" else ("filed", "decided")
    cases = [
        key
        for key, one in world.cases.items()
        if one.state in states and _concerns(speech, one.parties)
    ]
    key, sure = _meant(number, cases)
    if key in world.cases:
        used = [*results, *filter(None, [number]), *_parties(speech, world.cases[key].parties)]
        yield Paraphrase(CUES.form("case", n=key, result=CUES.form(result)), used, sure)


def _duel(speech: Speech, world: Position) -> Iterator[Paraphrase]:
    drawn, number = speech.hits(CUES, "drawn"), number_of(speech, "duel")
    round = number_of(speech, "round", besides=number)
    opens = bool(speech.hits(CUES, "round") and speech.hits(CUES, "opened"))
    if not (opens or (drawn and (speech.hits(CUES, "duel") or speech.sure_players))):
        return
    duels = [
        key
        for key, one in world.duels.items()
        if (one.phase == "reveal" if opens else one.phase != "over")
        and _concerns(speech, list(one.sides))
    ]
    key, sure = _meant(number, duels)
    if key in world.duels:
        duel = world.duels[key]
        following = round.text if round else duel.round + 1
        result = CUES.form("round", n=following) if opens else CUES.form("drawn")
        used = [*drawn, *filter(None, [number, round]), *_parties(speech, list(duel.sides))]
        # «Раунд вничью» does not stop the duel.
        sure = sure and (opens or not speech.hits(CUES, "round"))
        yield Paraphrase(CUES.form("duel", n=key, result=result), used, sure)


def _war(speech: Speech, world: Position) -> Iterator[Paraphrase]:
    guilds, number = names.find(speech.text, world.guilds), number_of(speech, "war")
    drawn, won, beaten = (speech.hits(CUES, one) for one in ("drawn", "won", "beaten"))
    if not ((drawn or ((won or beaten) and guilds)) and (guilds or speech.hits(CUES, "war"))):
        return
    named = {one.names[0] for one in guilds}
    wars = [key for key, one in world.wars.items() if one.state != "over" and named <= {*one.sides}]
    key, sure = _meant(number, wars)
    if key not in world.wars:
        return
    losers = {one.names[0] for one in guilds if any(0 < hit.start - one.end < 3 for hit in beaten)}
    winners = [
        one for one in world.wars[key].sides if one not in losers and (losers or one in named)
    ]
    # Of two guilds, the first is likelier to be the subject.
    winners.sort(key=lambda side: [*(one.names[0] for one in guilds), side].index(side))
    if drawn or winners:
        result = CUES.form("drawn") if drawn else CUES.form("won", guild=winners[0])
        sure = sure and bool(drawn or (len(winners) == 1 and bool(beaten) == bool(losers)))
        sure = sure and (world.wars[key].state == "battle" or bool(number))
        used = [*drawn, *won, *guilds, *filter(None, [number])]
        yield Paraphrase(CUES.form("war", n=key, result=result), used, sure)


def _overload(speech: Speech, world: Position) -> Iterator[Paraphrase]:
    results = speech.among(CUES, "blast")
    posts = [
        one
        for one in (speech.occasion.linked if results else ())
        if any(step.rule == "device.overload" for step in one.verdict.steps)
    ]
    for post in posts[:1]:
        ruling = CUES.form("overload", post=post.number, result=CUES.form(results[0].kind))
        used = [*results, *speech.links[:1], *_parties(speech, [post.verdict.player or ""])]
        yield Paraphrase(ruling, used, len(posts) == 1 and only_kind(results) is not None)


def _unlock(speech: Speech, world: Position) -> Iterator[Paraphrase]:
    magic, allowed = speech.hits(CUES, "magic"), speech.hits(CUES, "allowed")
    if magic and allowed and not world.magic:
        yield Paraphrase(CUES.form("unlock"), [*magic, *allowed], not speech.hits(CUES, "limited"))
