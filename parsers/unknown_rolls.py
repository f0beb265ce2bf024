"""Roll-like text that an adapter has not read as a roll, and the markup round it."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import NamedTuple

from selectolax.lexbor import LexborNode

from parsers import rolltext
from parsers.board import Board
from parsers.html import Dialect, attribute, text_of
from parsers.imitations import typed_roll
from parsers.post import QUOTE, Post, Roll

_UNROLLED = re.compile(r"##\d+d\d+")
_WORD = re.compile(r"[^\W\d_]{2,}")
# A server may caption a roll. An element with more words than this holds the poster's too.
_MOST_WORDS = 3
_SHOWN_AROUND, _MOST_SHOWN = 80, 400


class Wrapper(NamedTuple):
    """An element that no player can type, as `Typable.server_markup` names it."""

    markup: str
    html: str
    # None unless it holds a roll and nothing else.
    roll: Roll | None


def has_roll_like_text(post: Post) -> bool:
    own = (span.text for span in post.spans if not span.style & QUOTE)
    return bool(post.imitated_roll) or any(map(_UNROLLED.search, own))


def wrappers(board: Board, raw: str) -> Iterator[Wrapper]:
    """Those in a post's message that the adapter does not know for rolls."""
    if not (served := board.served_message(raw)):
        return
    message, dialect = served
    assert dialect.typable
    known = {node.mem_id for node in message.css("*") if _is_known(dialect, node)}
    for node in message.css("*"):
        if node.mem_id == message.mem_id or not (markup := dialect.typable.server_markup(node)):
            continue
        if known.isdisjoint([*_with_parents(node), *(inner.mem_id for inner in node.css("*"))]):
            yield Wrapper(markup, (node.html or "")[:_MOST_SHOWN], _lone_roll(node))


def excerpt(board: Board, raw: str) -> str | None:
    """The message as served, round its first roll-like text."""
    served = board.served_message(raw)
    html = " ".join((served[0].inner_html or "").split()) if served else ""
    found = typed_roll().search(html) or _UNROLLED.search(html) or re.search(r"\dd\d", html)
    start = max(found.start() - _SHOWN_AROUND, 0) if found else 0
    end = found.end() + _SHOWN_AROUND if found else _MOST_SHOWN
    return html[start:end][:_MOST_SHOWN] or None


def _is_known(dialect: Dialect, node: LexborNode) -> bool:
    classes = attribute(node, "class").split()
    return bool(dialect.is_roll(node, classes) and _roll(node))


def _with_parents(node: LexborNode | None) -> Iterator[int]:
    while node:
        yield node.mem_id
        node = node.parent


def _roll(node: LexborNode) -> Roll | None:
    return rolltext.read(text_of(node), tooltip=attribute(node, "title"))


def _lone_roll(node: LexborNode) -> Roll | None:
    return _roll(node) if len(_WORD.findall(text_of(node))) <= _MOST_WORDS else None
