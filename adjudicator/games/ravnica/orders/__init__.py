"""Every order's wording and chapter, and the checks that all of them pass."""

from __future__ import annotations

from collections.abc import Mapping

from adjudicator.engine.court import Question, Refusal
from adjudicator.games.ravnica.orders import arena, court, devices, duel, spells, war
from adjudicator.games.ravnica.state.position import Character, Move, Position
from adjudicator.kit.turnless.verbs import Verb
from adjudicator.reading.deeds.words import Wording
from adjudicator.text.phrases import say

_CASE = "number case ruling claim"
_CARDS = "suit number"


def _speech(takes: str, cue: str = "", *, implied: bool = False) -> Wording:
    return Wording(takes, cue, implied, described=True, speaks=True)


def _deed(takes: str, cue: str = "", *, implied: bool = False) -> Wording:
    return Wording(takes, cue, implied, described=True)


# By the setting that switches each chapter off.
CHAPTERS: Mapping[str, Mapping[str, Verb[Position, Character]]] = {
    "devices": {
        "build": Verb(devices.build, _speech("title"), private=True),
        "upgrade": Verb(devices.upgrade, _speech("title"), private=True),
    },
    "court": {
        "claim": Verb(court.claim, _speech("player guild", "claim", implied=True)),
        "take": Verb(court.take, Wording("number claim", "case")),
        "decide": Verb(court.decide, _speech("number case", "ruling", implied=True)),
        "plead": Verb(court.plead, _speech("number", "case", implied=True)),
        "sanction": Verb(court.sanction, _speech("player number case")),
        "enforce": Verb(court.enforce, Wording(_CASE, "league")),
        "fulfil": Verb(court.fulfil, Wording("number case", "ruling")),
    },
    "wars": {
        "ultimatum": Verb(war.ultimatum, _speech("guild", "ultimatum", implied=True)),
        "comply": Verb(war.answer, Wording("guild ultimatum", "demands")),
        "defy": Verb(war.answer, Wording("guild ultimatum", "demands")),
        "satisfy": Verb(war.satisfy, Wording("guild ultimatum", "demands")),
        "schedule": Verb(
            war.schedule,
            Wording("guild clock day month fraction number hours scenario arena", "battle", True),
        ),
        "enter": Verb(arena.enter, _deed("battle", "arena")),
        "leave": Verb(arena.leave, _deed("battle", "arena")),
        "shoot": Verb(arena.brawl, _deed("player number arena")),
    },
    "duels": {
        "challenge": Verb(duel.challenge, _deed("player battle", "duel")),
        "accept": Verb(duel.accept, Wording("player", "duel")),
        "decline": Verb(duel.decline, Wording("player", "duel")),
        "assault": Verb(duel.assault, _deed("player number arena")),
        "hand": Verb(duel.hand, Wording(f"{_CARDS} duel"), private=True),
        "empty_hand": Verb(duel.hand, private=True),
        "play": Verb(duel.play, Wording("number", "suit", implied=True), private=True),
        "pass": Verb(duel.play, private=True),
        "swap": Verb(duel.swap, Wording(f"{_CARDS} whose player"), private=True),
        "keep": Verb(duel.keep, private=True),
        "wound": Verb(duel.wound, _deed("player", "wound", implied=True)),
    },
    "spells": {
        "buy": Verb(spells.buy, _deed("spell"), private=True),
        "cast": Verb(spells.cast, _deed("player", "spell", implied=True), private=True),
    },
}
VERBS: Mapping[str, Verb[Position, Character]] = {
    **{name: verb for verbs in CHAPTERS.values() for name, verb in verbs.items()},
    "give": Verb(arena.give, _deed("player number arena")),
}
# Verbs that a story is full of order nothing without the thing that they are about.
_ABOUT = {"enter": "arena", "leave": "arena", "challenge": "duel"}


def judge(move: Move) -> None:
    verb, in_agony = move.order.verb, move.actor.dies_at
    if verb in _ABOUT and not move.order.has(_ABOUT[verb]):
        move.hearing.doubt(Question(None, "live.maybe_story", text=move.order.words))
    for setting, verbs in CHAPTERS.items():
        if verb in verbs and not move.numbers[setting]:
            raise Refusal(None, "no.chapter", chapter=say(f"setting.{setting}"))
    VERBS[verb].judge(move)
    if in_agony:
        move.hearing.doubt(Question("duel.wound", "ask_gm.agony"))
