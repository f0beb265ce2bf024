"""The GM's rulings that mean the same in every game."""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from adjudicator.engine import admission, advice, aims, gm_dice
from adjudicator.engine.court import Court, Halt, Hearing, Question, Refusal
from adjudicator.engine.game import Game
from adjudicator.engine.glossary import Glossary
from adjudicator.engine.messages import Message
from adjudicator.engine.readings import Readings
from adjudicator.engine.ruling_index import RulingIndex
from adjudicator.engine.statements import ABOUT_A_POST, UNSURE, Statement, lexicon
from adjudicator.engine.verdicts import Status
from adjudicator.reading.clauses import sentences
from adjudicator.reading.frames import Slot, chunks, fit
from adjudicator.reading.gm.cues import COMMON
from adjudicator.reading.lexicon import Lexicon, Sense
from adjudicator.reading.nicks import with_cyrillic
from adjudicator.text.phrases import PostLink, Series, named_posts, say

_QUOTED_ACCOUNT = re.compile(r'(.+) [«"“]([^«»"“”]+)[»"”]?')


class Parties(NamedTuple):
    """All that a ruling may look at or change."""

    game: Game
    court: Court
    glossary: Glossary
    ruling_index: RulingIndex


def judge(
    parties: Parties,
    message: Message,
    hearing: Hearing,
    statement: Statement,
    targets: list[str] | None,
) -> None:
    """`targets` are the posts that the statement names, or None if one could not be found."""
    game, court, glossary, ruling_index = parties
    rule, readings = game.gm_rule, court.readings
    if statement.written:
        hearing.note(rule, "ruling.restated", words=statement.written)
    if statement.garbled:
        raise Question(rule, "ruling.garbled", example=say(f"ruling.example.{statement.kind}"))
    if statement.kind in ABOUT_A_POST:
        if not targets:
            raise Question(rule, "ruling.no_post")
        for label in targets if statement.free and not statement.ranges else ():
            _check(parties, message, statement, label)
        posts: object = named_posts(targets)
        if statement.order:
            posts = say("ruling.one_order", post=posts, n=statement.order)
        hearing.note(rule, f"ruling.{statement.kind}", posts=posts)
    elif statement.kind == "entry":
        admission.rule(court, hearing, rule, statement.gist)
    elif statement.kind == "roll":
        gm_dice.roll(court, message, hearing, rule, statement.rest)
    elif statement.kind == "reveal":
        gm_dice.reveal(court, hearing, rule, statement.rest)
    elif statement.kind == "adjust":
        _adjust(game, hearing, statement)
    elif statement.kind == UNSURE:
        hearing.doubt(_unsure(rule, statement))
    elif statement.kind == "word":
        glossary.teach(hearing, rule, statement.rest)
    elif statement.kind == "skip":
        for player in _players(game, readings, statement.rest):
            if (message.label, player) in ruling_index.lifted:
                hearing.note(rule, "ruling.lifted", who=player)
            else:
                game.skip(message, hearing, player)
    else:
        _rebind(game, readings, hearing, statement.rest)


def _check(parties: Parties, message: Message, statement: Statement, label: str) -> None:
    """A ruling that has done nothing to its post must not pass for one that is in force."""
    game, court, _, ruling_index = parties
    rule, post, verdict = game.gm_rule, PostLink(label), court.verdicts.get(label)
    given = ruling_index.about.get(label, [])
    own = (one for one in given if (one.entry.label, one.statement) == (message.label, statement))
    if not (verdict and (this := next(own, None))):
        return
    if statement.order and this.aim == aims.Aim():
        raise Question(rule, "ruling.no_order", post=post, n=statement.order)
    if this is not given[0]:
        return
    if statement.kind == "author":
        if not (player := player_named(game, statement.rest)):
            raise Question(rule, "ruling.no_player", players=list(game.players()))
        if verdict.player != player:
            raise Refusal(rule, "ruling.not_yet_playing", who=player, post=post)
    elif statement.kind == "allow" and not verdict.outcomes:
        raise Refusal(rule, "text", text=advice.instead("allow", verdict, voided=False))
    elif statement.kind == "allow" and this.aim and this.aim.forgiven:
        steps = [one.reason for one in verdict.outcomes if one.status is Status.REJECTED]
        waived = any(step.phrase.key == "ruling.waived" for step in verdict.steps)
        stands = {one.key for one in this.aim.forgiven} <= {one.phrase.key for one in steps if one}
        if stands and not waived and not court.messages[label].claims:
            raise Refusal(rule, "text", text=advice.instead("allow", verdict, voided=False))


def _unsure(rule: str, statement: Statement) -> Question:
    if not statement.suggested:
        return Question(rule, "ruling.unread")
    meant = say("text", text=Series(". ", [one.words for one in statement.suggested]))
    return Question(rule, "ruling.unsure", ruling=meant).suggesting([meant])


def _adjust(game: Game, hearing: Hearing, statement: Statement) -> None:
    """«Всем» is each player in turn, in a game that does not know the word itself."""
    everyone = COMMON.pattern("cue.everyone").match(statement.rest.lower())
    mark = hearing.journal.mark()
    try:
        game.adjust(hearing, statement.rest)
    except Halt:
        if not (everyone and statement.free and game.players()):
            raise
        hearing.journal.undo(mark)
        change = statement.rest[everyone.end() :].lstrip(" :,")
        for player in list(game.players()):
            game.adjust(hearing, f"{player} {change}")


def player_names(players: Mapping[str, object], *parents: Lexicon) -> Lexicon:
    lexicon = Lexicon(*parents)
    for name in players:
        lexicon.learn_name(name, Sense("player", name))
    return with_cyrillic(players, lexicon)


def _players(game: Game, readings: Readings, words: str) -> list[str]:
    named = readings.of(f"players {words}", list[str], lambda: read_players(game, words))
    if not named or not game.players().keys() >= set(named):
        raise Question(game.gm_rule, "ruling.no_player", players=list(game.players()))
    return named


def player_named(game: Game, words: str) -> str | None:
    named = read_players(game, words)
    return named[0] if len(named) == 1 else None


def read_players(game: Game, words: str) -> list[str]:
    if words.rstrip(".") in game.players():
        return [words.rstrip(".")]
    terms = player_names(game.players(), lexicon()).read(words.partition("(")[0])
    found = fit([Slot("who", "player", many=True)], chunks(next(sentences(terms), []), ()))
    named = found.each("who")
    unclear = found.unexplained or any(len(names) > 1 for names in named)
    return [] if unclear else [names[0] for names in named]


def name_and_trip(words: str, players: Iterable[str] = ()) -> tuple[str, str]:
    """The trip is the last word. An account with spaces is in quotes, or follows a known name."""
    if quoted := _QUOTED_ACCOUNT.fullmatch(words):
        return quoted[1], quoted[2]
    name, _, trip = words.rpartition(" ")
    named = [who for who in players if words.startswith(f"{who} ")]
    if named and not trip.startswith(("!", "#")):
        name = max(named, key=len)
        trip = words.removeprefix(name).lstrip(" :—")
    return name, trip


def _rebind(game: Game, readings: Readings, hearing: Hearing, words: str) -> None:
    name, trip = name_and_trip(words, game.players())
    if not name or not trip:
        raise Question(game.gm_rule, "ruling.no_trip")
    player, *others = _players(game, readings, name.rstrip(" :—-"))
    holder = next((who for who, held in game.players().items() if held == trip), player)
    if others or holder != player:
        raise Refusal(game.gm_rule, "ruling.trip_taken", who=holder)
    game.rebind(hearing, player, trip)
    hearing.announce(game.gm_rule, "ruling.trip", who=player, trip=trip)
