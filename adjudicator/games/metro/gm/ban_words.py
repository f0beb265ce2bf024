"""«Сталкерство и добыча еды для Ордена на 2 хода»: what a ban is on."""

from __future__ import annotations

import re

from adjudicator.games.metro.gm import terms
from adjudicator.games.metro.gm.terms import CUES
from adjudicator.games.metro.orders.make import INDUSTRY, TECHNOLOGIES
from adjudicator.games.metro.reading import vocabulary
from adjudicator.games.metro.state.decrees import Ban
from adjudicator.games.metro.state.goods import RESOURCES
from adjudicator.games.metro.state.position import Position
from adjudicator.reading.gm import names
from adjudicator.reading.gm.stretch import Hit, is_covered
from adjudicator.text import resources


def read(text: str, position: Position) -> list[Ban] | None:
    """None unless every word is understood. The list is empty if the words name no order."""
    named = [one for one in names.find(text, [f.name for f in position.living]) if not one.weak]
    for one in reversed(named):
        text = f"{text[: one.start]} {text[one.end :]}"
    rest, term = terms.cut(terms.folded(text), position.turn, bare=True)
    found = _mentions(rest)
    for hit in reversed(found):
        rest = f"{rest[: hit.start]} {rest[hit.end :]}"
    for cue in ("lift", "ban", "idle"):
        rest = CUES.pattern(f"cue.{cue}").sub(" ", rest)
    orders = _orders(found)
    is_partial = named and not orders
    if (
        re.search(r"\w", rest)
        or orders is None
        or is_partial
        or any(one.names[1:] for one in named)
    ):
        return None
    players = [one.names[0] for one in named] or [""]
    return list(dict.fromkeys(Ban(*order, who, term) for who in players for order in orders))


def _mentions(text: str) -> list[Hit]:
    """Kinds of order, and the things that they may be narrowed to, in the order written."""
    found: list[Hit] = []
    for kind in CUES.kinds("kind"):
        hits = [Hit(kind, *one.span()) for one in CUES.pattern(f"kind.{kind}").finditer(text)]
        found += [one for one in hits if not is_covered(one, found)]
    for term in vocabulary.common().read(text):
        things = [*term.values("goods"), *term.values("building"), *term.values("vehicle")]
        thing = Hit(f"={things[0]}" if things else "", term.start, term.end)
        if things and len(term.head) > 1 and not is_covered(thing, found):
            found.append(thing)
    return sorted(found, key=lambda one: one.start)


def _orders(found: list[Hit]) -> list[tuple[str, str]] | None:
    orders: list[tuple[str, str]] = []
    kind = ""
    for one in found:
        thing = one.kind.removeprefix("=")
        if thing == one.kind:
            kind = thing
            orders.append((kind, ""))
            continue
        if orders[-1:] == [(kind, "")]:
            orders.pop()
        if kind == "gather" and thing in RESOURCES:
            orders.append((kind, thing))
        elif kind in ("", "build", "make") and thing in (*TECHNOLOGIES, INDUSTRY):
            orders.append(("make", thing))
        elif kind in ("", "build") and thing in _buildings():
            orders.append(("build", thing))
        else:
            return None
    return orders


def _buildings() -> list[str]:
    return list(resources.table("adjudicator.games.metro", "words.ru.toml")["building"])
