"""A forum message's HTML to spans. Forums style text with CSS as often as with tags."""

from __future__ import annotations

import re
from collections.abc import Iterable
from dataclasses import replace

from selectolax.lexbor import LexborNode

from parsers import rolltext
from parsers.html import COMMON_STYLES, Dialect, attribute, outermost, read_spans, text_of
from parsers.options import Options
from parsers.post import BOLD, ITALIC, QUOTE, SPOILER, STRUCK, UNDERLINE, Roll, Span, tidy

_INDENT = re.compile(r"\A[ \t]+")
_INNER_INDENT = re.compile(r"\n[ \t]+")
_SMILIES = "img.smilie, img.smilies, img[class*=mceSmilie], img[src*='/smilies/']"
_INLINE = {
    "font-weight:bold": BOLD,
    "font-weight:700": BOLD,
    "font-style:italic": ITALIC,
    "text-decoration:underline": UNDERLINE,
    "text-decoration:line-through": STRUCK,
    "color:transparent": SPOILER,
}
DIALECT = Dialect(
    COMMON_STYLES | {"blockquote": QUOTE, ".quote": QUOTE, ".spoiler": SPOILER},
    is_roll=lambda node, classes: False,
    # dm.am's text for chosen readers, and its captions.
    unseen=frozenset({"private-message", "private-message-header", "spoiler-head"}),
    inline_styles=_INLINE,
)


def dialect(*, quote: str = "", spoiler: str = "", unseen: str = "") -> Dialect:
    """The common dialect with an engine's own classes, which are parted by spaces."""
    styles = {f".{name}": QUOTE for name in quote.split()}
    styles |= {f".{name}": SPOILER for name in spoiler.split()}
    return replace(
        DIALECT, styles={**DIALECT.styles, **styles}, unseen=DIALECT.unseen | set(unseen.split())
    )


def read(
    messages: Iterable[LexborNode],
    dialect: Dialect = DIALECT,
    options: Options | None = None,
    quote: str | None = None,
) -> tuple[Span, ...]:
    """The messages one under another. `quote` selects quotes that have no class of their own."""
    texts = []
    for message in messages:
        for node in message.css(quote) if quote else ():
            node.attrs["class"] = "quote"
        # The forum has made these pictures of what was typed.
        for node in outermost(message.css(_SMILIES)):
            node.replace_with(attribute(node, "alt"))
        texts.append(_trimmed(_unindented(read_spans(message, dialect, options))))
    return joined(texts)


def joined(texts: Iterable[tuple[Span, ...]]) -> tuple[Span, ...]:
    return tidy([span for text in texts if text for span in (Span("\n"), *text)][1:])


def as_lines(rolls: Iterable[Roll | None]) -> list[tuple[Span, ...]]:
    return [(Span("", 0, roll),) for roll in rolls if roll]


def attached_rolls(root: LexborNode, options: Options) -> list[tuple[Span, ...]]:
    """The rolls that the GM's selector finds in what is left of a post without its message."""
    nodes = root.css(options.roll_selector) if options.roll_selector else []
    return as_lines(rolltext.read(text_of(node), options.roll_pattern) for node in nodes)


def unquoted(spans: Iterable[Span]) -> str | None:
    return "".join(span.text for span in spans if not span.style & QUOTE).strip() or None


def _unindented(spans: Iterable[Span]) -> tuple[Span, ...]:
    """As a browser shows it: no line starts with a space."""
    kept: list[Span] = []
    for span in spans:
        text = span.text
        if not kept or kept[-1].text.endswith("\n"):
            text = _INDENT.sub("", text, 1)
        if span.roll or text:
            kept.append(span._replace(text=_INNER_INDENT.sub("\n", text)))
    return tidy(kept)


def _trimmed(spans: tuple[Span, ...]) -> tuple[Span, ...]:
    """Without the blank space that a forum's template puts round a message."""
    filled = [at for at, span in enumerate(spans) if span.roll or span.text.strip()]
    kept = list(spans[filled[0] : filled[-1] + 1]) if filled else []
    if kept:
        kept[0] = kept[0]._replace(text=kept[0].text.lstrip())
        kept[-1] = kept[-1]._replace(text=kept[-1].text.rstrip())
    return tuple(kept)
