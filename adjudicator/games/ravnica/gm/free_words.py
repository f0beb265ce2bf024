"""Ravnica's rulings on cases, wars and duels, in the GM's own words."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from adjudicator.engine.free_words.speech import Paraphrase, Speech, first_fitting
from adjudicator.games.ravnica.gm import free_sheets
from adjudicator.games.ravnica.gm.free_sheets import CUES, number_of
from adjudicator.games.ravnica.state.position import Position
from adjudicator.reading.gm import names
from adjudicator.reading.gm.cues import COMMON
from adjudicator.reading.gm.numbers import Number
from adjudicator.reading.gm.stretch import Stretch, is_covered, only_kind

_MOST_WORDS_OF_A_CALL = 4


def paraphrases(speech: Speech, world: Position) -> list[Paraphrase]:
    readers = _overload, _case, _round, _duel, _demands, _war, *free_sheets.READERS, _unlock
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
    if not (results and speech.hits(CUES, "case")) or speech.hits(CUES, "war"):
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


def awaited(speech: Speech, world: Position) -> list[str]:
    """The round that waits to be opened."""
    if speech.hits(CUES, "scored") or speech.hits(CUES, "drawn"):
        return []
    return [_opening(key, world) for key in _revealed(speech, world)[:1]]


def _revealed(speech: Speech, world: Position) -> list[str]:
    return [
        key
        for key, one in world.duels.items()
        if one.phase == "reveal" and _concerns(speech, list(one.sides))
    ]


def _opening(key: str, world: Position) -> str:
    return CUES.form("duel", n=key, result=CUES.form("round", n=world.duels[key].round + 1))


def _round(speech: Speech, world: Position) -> Iterator[Paraphrase]:
    """«Играем третий»: while a round waits to be opened, to name it is to open it."""
    number, rounds = number_of(speech, "duel"), speech.hits(CUES, "round")
    onward, opened = speech.hits(CUES, "onward"), speech.hits(CUES, "opened")
    scores = speech.hits(COMMON, "score")
    others = [one for one in speech.numbers if one != number and not is_covered(one, scores)]
    duels = [key for key in _revealed(speech, world) if not number or key == number.text]
    named = [one for one in others if any(one.size == world.duels[key].round + 1 for key in duels)]
    duels = [key for key in duels if not named or named[0].size == world.duels[key].round + 1]
    is_curt = speech.length <= _MOST_WORDS_OF_A_CALL + len(named) + 2 * len(scores)
    if (named and not (rounds or named[0].ordinal)) or speech.hits(CUES, "war"):
        return
    if duels and rounds and speech.hits(CUES, "scored") and not (named or onward or opened):
        # «Первый раунд за Ирой» tells of the one that has been played.
        yield Paraphrase("", [*speech.numbers, *speech.players])
        return
    is_called = rounds or onward or opened or speech.length == 1 if named else onward or opened
    if not (duels and is_called and (rounds or is_curt or number)):
        return
    # The round that has been played may be told of in the same breath.
    duel = world.duels[duels[0]]
    played = [one for one in others if one.size == duel.round] if named else []
    if speech.hits(CUES, "scored") and not (named or onward):
        return
    used = [*named, *played, *scores, *onward, *opened, *filter(None, [number])]
    sure = len(duels) == 1 and not speech.hits(CUES, "later")
    yield Paraphrase(_opening(duels[0], world), [*used, *_parties(speech, list(duel.sides))], sure)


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


def _demands(speech: Speech, world: Position) -> Iterator[Paraphrase]:
    met = speech.hits(CUES, "result.met")
    if not (met and (speech.hits(CUES, "demands") or speech.hits(CUES, "war"))):
        return
    guilds, number = names.find(speech.text, world.guilds), number_of(speech, "war")
    wars = [
        key
        for key, one in world.wars.items()
        if one.state in ("ultimatum", "accepted") and {at.names[0] for at in guilds} <= {*one.sides}
    ]
    key, sure = _meant(number, wars)
    if key in world.wars:
        ruling = CUES.form("war", n=key, result=CUES.form("satisfied"))
        yield Paraphrase(ruling, [*met, *guilds, *filter(None, [number])], sure)


def _war(speech: Speech, world: Position) -> Iterator[Paraphrase]:
    guilds, number = names.find(speech.text, world.guilds), number_of(speech, "war")
    drawn, won, beaten = (speech.hits(CUES, one) for one in ("drawn", "won", "beaten"))
    if not ((drawn or ((won or beaten) and guilds)) and (guilds or speech.hits(CUES, "war"))):
        return
    named = {one.names[0] for one in guilds}
    wars = [key for key, one in world.wars.items() if one.state != "over" and named <= {*one.sides}]
    wars = [key for key in wars if world.wars[key].state == "battle" and not number] or wars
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
