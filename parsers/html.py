"""A post's HTML to styled spans. Adapters say which elements mean what."""

from __future__ import annotations

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass

from selectolax.lexbor import LexborHTMLParser, LexborNode

from parsers import rolltext
from parsers.options import Options
from parsers.post import BOLD, ITALIC, STRUCK, UNDERLINE, Roll, Span, tidy
from parsers.typable import Typable

COMMON_STYLES = {
    **dict.fromkeys(("b", "strong"), BOLD),
    **dict.fromkeys(("i", "em"), ITALIC),
    **dict.fromkeys(("s", "strike", "del"), STRUCK),
    "u": UNDERLINE,
}
_BLOCKS = frozenset({"p", "div", "li", "tr", "ul", "ol", "details", "blockquote"})
_UNSEEN = frozenset({"script", "style", "summary", "-comment"})
_SIMPLE_TAG = re.compile("<(br /|/?[bi])>")
_SOURCE_BREAK = re.compile(r"[ \t]*[\r\n][ \t\r\n]*")


@dataclass(frozen=True, slots=True)
class Dialect:
    # A tag, or a class as `.name`, to its style.
    styles: Mapping[str, int]
    # Whether an element, with these classes, is the server's wrapper of a roll.
    is_roll: Callable[[LexborNode, list[str]], bool]
    # Classes of what the board adds inside a message.
    unseen: frozenset[str] = frozenset()
    # Line breaks in the source are real.
    preformatted: bool = False
    # Whether an element is the staff's notice, where no class says so.
    is_notice: Callable[[LexborNode], bool] | None = None
    # The roll in a wrapper, where its text alone does not give it.
    read_roll: Callable[[LexborNode], Roll] | None = None
    # A declaration in a `style` attribute, without spaces, to its style.
    inline_styles: Mapping[str, int] | None = None
    # All that players can cause, where that is known. Only there can a roll's markup be learned.
    typable: Typable | None = None


def parse(html: str) -> LexborNode:
    body = LexborHTMLParser(f"<body>{html}").body
    assert body is not None
    return body


def text_of(node: LexborNode | None) -> str:
    return " ".join(node.text().split()) if node else ""


def attribute(node: LexborNode | None, name: str) -> str:
    return (node.attributes.get(name) or "") if node and node.is_element_node else ""


def declarations(node: LexborNode) -> list[str]:
    return "".join(attribute(node, "style").lower().split()).split(";")


def outermost(nodes: Sequence[LexborNode]) -> list[LexborNode]:
    """Each of the nodes once, without those that are inside another."""
    unique = {node.mem_id: node for node in nodes}

    def is_inside(node: LexborNode) -> bool:
        parent = node.parent
        while parent and parent.mem_id not in unique:
            parent = parent.parent
        return parent is not None

    return [node for node in unique.values() if not is_inside(node)]


def simple_spans(html: str) -> tuple[Span, ...] | None:
    """What `read_spans` gives for text with only line breaks and unnested bold and italics."""
    if "&" in html or "\0" in html:
        return None
    spans: list[Span] = []
    opened, style = "", 0
    for at, piece in enumerate(_SIMPLE_TAG.split(html)):
        if not at % 2:
            if "<" in piece:
                return None
            spans += [Span(_unbroken(piece), style)] if piece else []
        elif piece == "br /":
            _break_line(spans, style, always=True)
        elif piece == f"/{opened}":
            opened, style = "", 0
        elif opened or piece[0] == "/":
            return None
        else:
            opened, style = piece, COMMON_STYLES[piece]
    return None if opened else tidy(spans)


def _unbroken(text: str) -> str:
    return _SOURCE_BREAK.sub(" ", text) if "\n" in text or "\r" in text else text


def read_spans(
    root: LexborNode, dialect: Dialect, options: Options | None = None, dice: str = ""
) -> tuple[Span, ...]:
    """`dice` names the throw where the board's result does not."""
    selector, pattern = (options.roll_selector, options.roll_pattern) if options else (None, None)
    wrappers = {node.mem_id for node in root.css(selector)} if selector else None
    learned = options.roll_markup if options else ()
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
            text = node.text_content or ""
            spans.append(Span(text if dialect.preformatted else _unbroken(text), style))
        elif tag == "br":
            _break_line(spans, style, always=True)
        elif tag not in _UNSEEN:
            classes = attribute(node, "class").split()
            if not dialect.unseen.isdisjoint(classes):
                continue
            if dialect.read_roll and dialect.is_roll(node, classes):
                spans.append(Span("", style, dialect.read_roll(node)))
                continue
            wraps = dialect.is_roll(node, classes) if wrappers is None else node.mem_id in wrappers
            if learned and dialect.typable and not wraps:
                wraps = dialect.typable.server_markup(node) in learned
            if wraps and (
                roll := rolltext.read(text_of(node), pattern, dice, attribute(node, "title"))
            ):
                spans.append(Span("", style, roll))
                if node.css_first("br"):
                    _break_line(spans, style, always=True)
                continue
            if dialect.is_notice and dialect.is_notice(node):
                # The line breaks before it came with it.
                while spans and not (spans[-1].roll or spans[-1].text.strip()):
                    spans.pop()
                continue
            if dialect.inline_styles:
                for declaration in declarations(node):
                    style |= dialect.inline_styles.get(declaration, 0)
            if tag in _BLOCKS:
                _break_line(spans, style, always=False)
            for key in (tag, *(f".{name}" for name in classes)):
                style |= dialect.styles.get(key, 0)
            stack.append((node.child, style, tag in _BLOCKS))
    return tidy(spans)


def _break_line(spans: list[Span], style: int, *, always: bool) -> None:
    if spans and spans[-1].text.endswith(" ") and not spans[-1].roll:
        spans[-1] = spans[-1]._replace(text=spans[-1].text.rstrip(" "))
    if always or (spans and not spans[-1].text.endswith("\n")):
        spans.append(Span("\n", style))
