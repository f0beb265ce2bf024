"""A post's HTML to styled spans. Adapters say which elements mean what."""

from __future__ import annotations

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass

from selectolax.lexbor import LexborHTMLParser, LexborNode

from parsers.post import BOLD, ITALIC, STRUCK, UNDERLINE, Roll, Span, tidy

COMMON_STYLES = {
    **dict.fromkeys(("b", "strong"), BOLD),
    **dict.fromkeys(("i", "em"), ITALIC),
    **dict.fromkeys(("s", "strike", "del"), STRUCK),
    "u": UNDERLINE,
}
_BLOCKS = frozenset({"p", "div", "li", "tr", "ul", "ol", "details", "blockquote"})
_UNSEEN = frozenset({"script", "style", "summary", "-comment"})
_SOURCE_BREAK = re.compile(r"[ \t]*[\r\n][ \t\r\n]*")


@dataclass(frozen=True, slots=True)
class Dialect:
    """`styles` maps a tag, or a class as `.name`, to a style; `roll` reads a server's roll."""

    styles: Mapping[str, int]
    roll: Callable[[LexborNode, list[str]], Roll | None]


def parse(html: str) -> LexborNode:
    body = LexborHTMLParser(f"<body>{html}").body
    assert body is not None
    return body


def text_of(node: LexborNode | None) -> str:
    return " ".join(node.text().split()) if node else ""


def read_spans(root: LexborNode, dialect: Dialect) -> tuple[Span, ...]:
    spans: list[Span] = []
    # A stack in place of recursion: players choose how deep their markup nests.
    stack: list[tuple[LexborNode | None, int, bool]] = [(root.child, 0, False)]
    while stack:
        node, style, in_block = stack.pop()
        if node is None:
            if in_block:
                _break_line(spans, style, always=False)
            continue
        stack.append((node.next, style, in_block))
        tag = node.tag or ""
        if tag == "-text":
            spans.append(Span(_SOURCE_BREAK.sub(" ", node.text_content or ""), style))
        elif tag == "br":
            _break_line(spans, style, always=True)
        elif tag not in _UNSEEN:
            classes = (node.attributes.get("class") or "").split()
            if roll := dialect.roll(node, classes):
                spans.append(Span("", style, roll))
                continue
            if tag in _BLOCKS:
                _break_line(spans, style, always=False)
            for key in (tag, *(f".{name}" for name in classes)):
                style |= dialect.styles.get(key, 0)
            stack.append((node.child, style, tag in _BLOCKS))
    return tidy(spans)


def _break_line(spans: list[Span], style: int, *, always: bool) -> None:
    if spans and not spans[-1].roll:
        spans[-1] = spans[-1]._replace(text=spans[-1].text.rstrip(" "))
    if always or (spans and not spans[-1].text.endswith("\n")):
        spans.append(Span("\n", style))
