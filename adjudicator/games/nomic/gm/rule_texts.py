"""«Новое правило: …», «Изложить правило 221 так: …»: the GM writes in the book."""

from __future__ import annotations

import re
from dataclasses import replace

from adjudicator.engine.court import Hearing, Question, Refusal
from adjudicator.games.nomic.reading import amendments
from adjudicator.games.nomic.rules import amending
from adjudicator.games.nomic.state.book import MANUAL, Change
from adjudicator.games.nomic.state.context import GM_RULE, NomicContext
from adjudicator.text.phrases import say

_QUOTED = re.compile('(?:«(.*)»|"(.*)"|“(.*)”)[.!]?')
_FIRST, _LAST = 100, 999_999


def _parted(words: str) -> tuple[int | None, str]:
    """The rule's number, if one is given, and its text."""
    head = re.split('[:«"“]', words, maxsplit=1)[0]
    number, text = re.search("[0-9]+", head), words[len(head) :].removeprefix(":").strip()
    quoted = _QUOTED.fullmatch(text)
    text = "".join(filter(None, quoted.groups())).strip() if quoted else text
    if not re.search(r"\w", text):
        raise Question(GM_RULE, "ruling.garbled", example=say("example.enact"))
    return int(number[0]) if number else None, text


def enact(context: NomicContext, hearing: Hearing, words: str) -> None:
    (number, text), rules = _parted(words), context.position.book
    if number is not None and (number in rules or not _FIRST <= number <= _LAST):
        raise Refusal(GM_RULE, "no.rule_number", rule=number, free=amending.next_number(rules))
    if twins := [one.number for one in rules.values() if one.text == text and not one.repealed]:
        raise Refusal(GM_RULE, "no.same_text", rule=twins[0])
    made = amending.enact(context, text, number)
    hearing.note(GM_RULE, "news.enacted", rule=made, text=text)


def reword(context: NomicContext, hearing: Hearing, words: str) -> None:
    """A built-in rule follows a text that differs only in its numbers."""
    number, text = _parted(words)
    rule = context.position.book.get(number or 0)
    if not rule or rule.repealed:
        raise Refusal("102.no-such-rule", "no.rule", rule=number)
    if text.rstrip(".") == rule.wording().rstrip("."):
        raise Refusal(GM_RULE, "no.same_text", rule=rule.number)
    params = amendments.rewritten(text, rule)
    if not rule.accepts(params):
        raise Question(GM_RULE, "ask_gm.bad_params", rule=rule.number, params=rule.listed_params)
    if params:
        change = Change("amend", text, rewrites=True).with_params(params)
        amending.set_params(context, replace(rule, addenda=()), change)
    else:
        context.revise(replace(rule, text=text, addenda=(), checklist=True), "amend", text)
        context.tell(say("news.amended", rule=rule.number, text=text.rstrip(".")))
    amending.settle(context, rule.number)
    hearing.note(GM_RULE, "news.amended", rule=rule.number, text=text)
    if not params and rule.binding != MANUAL:
        hearing.announce(GM_RULE, "done.same_mechanic", rule=rule.number)
