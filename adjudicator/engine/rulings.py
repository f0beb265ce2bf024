"""The GM's rulings that mean the same in every game."""

from __future__ import annotations

from collections.abc import Mapping

from adjudicator.engine.court import Halt, Hearing, Question, Refusal
from adjudicator.engine.game import Game
from adjudicator.engine.glossary import Glossary
from adjudicator.engine.messages import Message
from adjudicator.engine.readings import Readings
from adjudicator.engine.statements import ABOUT_A_POST, UNSURE, Statement, lexicon
from adjudicator.reading.clauses import sentences
from adjudicator.reading.frames import Slot, chunks, fit
from adjudicator.reading.gm.cues import COMMON
from adjudicator.reading.lexicon import Lexicon, Sense
from adjudicator.text.phrases import PostLink, Series, say


def judge(
    game: Game,
    glossary: Glossary,
    readings: Readings,
    message: Message,
    hearing: Hearing,
    statement: Statement,
    targets: list[str] | None,
) -> None:
    """`targets` are the posts that the statement names, or None if one could not be found."""
    rule = game.gm_rule
    if statement.written:
        hearing.note(rule, "ruling.restated", words=statement.written)
    if statement.garbled:
        raise Question(rule, "ruling.garbled", example=say(f"ruling.example.{statement.kind}"))
    if statement.kind in ABOUT_A_POST:
        if not targets:
            raise Question(rule, "ruling.no_post")
        hearing.note(rule, f"ruling.{statement.kind}", posts=[PostLink(t) for t in targets])
    elif statement.kind == "adjust":
        _adjust(game, hearing, statement)
    elif statement.kind == UNSURE:
        hearing.doubt(_unsure(rule, statement))
    elif statement.kind == "word":
        glossary.teach(hearing, rule, statement.rest)
    elif statement.kind == "skip":
        for player in _players(game, readings, statement.rest):
            game.skip(message, hearing, player)
    else:
        _rebind(game, readings, hearing, statement.rest)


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
    return lexicon


def _players(game: Game, readings: Readings, words: str) -> list[str]:
    named = readings.of(f"players {words}", list[str], lambda: _read_players(game, words))
    if not named or not game.players().keys() >= set(named):
        raise Question(game.gm_rule, "ruling.no_player", players=list(game.players()))
    return named


def _read_players(game: Game, words: str) -> list[str]:
    if words.rstrip(".") in game.players():
        return [words.rstrip(".")]
    terms = player_names(game.players(), lexicon()).read(words.partition("(")[0])
    found = fit([Slot("who", "player", many=True)], chunks(next(sentences(terms), []), ()))
    named = found.each("who")
    unclear = found.unexplained or any(len(names) > 1 for names in named)
    return [] if unclear else [names[0] for names in named]


def _rebind(game: Game, readings: Readings, hearing: Hearing, words: str) -> None:
    name, _, trip = words.rpartition(" ")
    if not name or not trip:
        raise Question(game.gm_rule, "ruling.no_trip")
    player, *others = _players(game, readings, name.rstrip(" :—-"))
    holder = next((who for who, held in game.players().items() if held == trip), player)
    if others or holder != player:
        raise Refusal(game.gm_rule, "ruling.trip_taken", who=holder)
    game.rebind(hearing, player, trip)
    hearing.announce(game.gm_rule, "ruling.trip", who=player, trip=trip)
