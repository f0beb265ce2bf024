"""Names and colours that players choose. They must not be mistaken for anything else."""

from __future__ import annotations

import re

from adjudicator.engine import statements
from adjudicator.engine.court import Question, Refusal
from adjudicator.games.metro.reading import vocabulary
from adjudicator.games.metro.state.context import MetroContext
from adjudicator.games.metro.state.position import NEUTRALS
from adjudicator.reading.lexicon import Term
from adjudicator.reading.patterns import pattern
from adjudicator.reading.tokens import spelling
from adjudicator.text import resources
from adjudicator.text.phrases import say

LONGEST = 40
# A name of known words alone, with one of these among them, could be read as part of an order.
_ORDER_WORDS = (
    *("verb", "goods", "platoons", "building", "marker", "number", "negation", "mood"),
    *("raid", "turn", "reply", "field", "mouth", "vehicle", "superweapon"),
)
_PHRASE_WORDS = ("verb", "goods", "platoons", "marker", "negation", "mood", "turn", "raid")
_DOTTED = re.compile(r"(?:[^\W\d_]\.){2,}[^\W\d_]?")
# No order counts so many of anything.
_YEAR = re.compile("[1-9][0-9]{3,}")
# The reader passes over these, and an order about that station would fall on another.
_IDLE_WORDS = ("filler", "joint", "report")
# Drafts put a station's name into the GM's bold rulings.
_STATION = re.compile(r"[^\W_]+(?:[ -][^\W_]+)*")


def check_faction(context: MetroContext, name: str, rule: str) -> None:
    taken = {spelling(other) for other in (*context.position.factions, *NEUTRALS)}
    terms = vocabulary.lexicon(context.position).read(name)
    if (
        spelling(name) in taken
        or pattern("gm").fullmatch(spelling(name))
        or (len(terms) == 1 and terms[0].means("owner"))
    ):
        raise Refusal("found.duplicate", "no.name_taken")
    # A longer name takes only its whole phrase from the reader, and dotted letters take nothing.
    is_safe = _DOTTED.fullmatch(name) or _YEAR.fullmatch(name) or _names_doers(terms)
    _check_words(
        context, name, rule, () if is_safe else _PHRASE_WORDS if terms[1:] else _ORDER_WORDS
    )


def _names_doers(terms: list[Term]) -> bool:
    """«Сталкеры» is a verb only for want of another, so the reader tells the two apart."""
    doers = resources.table("adjudicator.games.metro", "names.ru.toml")["doers"]
    return len(terms) == 1 and terms[0].head in doers


def check_station(context: MetroContext, name: str, rule: str) -> None:
    terms = vocabulary.lexicon(context.position).read(name)
    if len(terms) == 1 and any(map(terms[0].means, ("station", "player", "owner"))):
        raise Refusal(rule, "no.name_taken")
    if not _STATION.fullmatch(name) or any(said.kind for said in statements.statements(name)):
        raise Refusal(rule, "no.station_name")
    _check_words(context, name, rule, (*_ORDER_WORDS, *_IDLE_WORDS))


def _check_words(context: MetroContext, name: str, rule: str, kinds: tuple[str, ...]) -> None:
    if not spelling(name) or len(name) > LONGEST:
        raise Refusal(rule, "no.name_shape", most=LONGEST)
    terms = vocabulary.lexicon(context.position).read(name)
    grammar = any(term.means(kind) for term in terms for kind in kinds)
    if grammar and all(term.senses for term in terms):
        reading = context.outcome.reading
        context.doubt(
            Question(rule, "ask.name", name=name).suggesting([reading] if reading else [])
        )


def told_colour(code: str | None) -> object:
    """By its name, if it has one."""
    named = resources.table("adjudicator.games.metro", "say.ru.toml")["colour"]
    return say(f"colour.{code}") if code in named else code


def check_colour(context: MetroContext, colour: str | None) -> None:
    if rival := next((one for one in context.position.living if one.colour == colour), None):
        context.refuse(Refusal("found.duplicate", "no.colour_taken", who=rival.name))
