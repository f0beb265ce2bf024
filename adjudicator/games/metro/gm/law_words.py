"""«Закон: танк дешевле на 1т»: the GM puts a law into numbers."""

from __future__ import annotations

import re
from contextlib import suppress
from functools import partial

from adjudicator.engine.court import Question, Refusal
from adjudicator.games.metro.gm import decree_words, number_words
from adjudicator.games.metro.gm.number_words import Changes
from adjudicator.games.metro.rules import laws
from adjudicator.games.metro.state.context import MetroContext
from adjudicator.games.metro.state.effects import Effect
from adjudicator.games.metro.state.goods import WORDS


def judge(context: MetroContext, text: str) -> None:
    position = context.position
    if not laws.takes_numbers(position):
        raise Refusal("order.unasked", "no.no_proposal")
    spelt: tuple[Effect, ...] = ()
    with suppress(ValueError):
        spelt = tuple(map(Effect.parse, re.split(WORDS["law"]["between"], text)))
        laws.define(context, position.rules.but(effects=spelt).effects, 0)
        return
    if re.match(WORDS["law"]["nothing"], text):
        laws.define(context, (), 0)
        return
    read = partial(number_words.read, text, laws.first_turn(position))
    said = context.court.readings.of(f"law {text}", Changes, read)
    if spelt and not said.effects:
        # The GM's free words would only suggest the same again.
        raise Question("law.scope", "ask.unfit_effect")
    if not said.effects or said.term.since > laws.first_turn(position):
        raise decree_words.unread(said, "law", laws.first_turn(position))
    laws.define(context, said.effects, said.term.until)
