"""«Счётчик: золото»: a new quantity that every player has."""

from __future__ import annotations

import re

from adjudicator.engine.court import Hearing, Question, Refusal
from adjudicator.games.nomic.reading import counters, lexing, rulings
from adjudicator.games.nomic.reading.items import Kind
from adjudicator.games.nomic.state.context import GM_RULE, NomicContext
from adjudicator.text.phrases import say

_NAME = re.compile(r"[^\W\d_]{2,24}(?:[ -][^\W\d_]{1,24}){0,2}")
_MOST = 30


def declare(context: NomicContext, hearing: Hearing, rest: str) -> None:
    position = context.position
    for name in _names(rest):
        items = lexing.read(name, position, mend=False)
        built_in = len(items) == 1 and (
            items[0].kind is Kind.PLAYER or items[0].word in ("points", "authority", "everyone")
        )
        if built_in or counters.named(name, position.counters):
            raise Refusal(GM_RULE, "no.counter_taken", name=name)
        if len(position.counters) >= _MOST:
            raise Refusal(GM_RULE, "no.counters", most=_MOST)
        context.append(position, "counters", name)
        hearing.announce(GM_RULE, "done.counter", name=name)


def drop(context: NomicContext, hearing: Hearing, rest: str) -> None:
    position = context.position
    for written in _names(rest):
        if not (name := counters.named(written, position.counters)):
            known = list(position.counters) or say("none")
            raise Question(GM_RULE, "ask_gm.no_counter", name=written, known=known)
        context.remove(position, "counters", name)
        for player in position.players.values():
            context.put(player, "counters", name, None)
        hearing.announce(GM_RULE, "done.counter_dropped", name=name)


def _names(rest: str) -> list[str]:
    listed = re.split(f",|{rulings.pattern('and')}", rest.partition("(")[0])
    names = [one.strip(' «»"“”') for one in listed]
    if not all(map(_NAME.fullmatch, names)):
        raise Question(GM_RULE, "ruling.garbled", example=say("example.counter"))
    return names
