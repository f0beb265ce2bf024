"""Any forum, by the selectors in the config. An account stands where a trip would."""

from __future__ import annotations

import re
from collections import Counter
from dataclasses import replace
from datetime import datetime

from selectolax.lexbor import LexborHTMLParser, LexborNode

from parsers import rolltext
from parsers.board import Board, Fragment, Options, Page, UnreadableError
from parsers.html import COMMON_STYLES, Dialect, attribute, read_spans, text_of
from parsers.markup import Markup
from parsers.options import ForumLayout
from parsers.post import QUOTE, SPOILER, Post, Span
from parsers.times import read_time

_DIALECT = Dialect(
    COMMON_STYLES | {"blockquote": QUOTE, ".quote": QUOTE, ".spoiler": SPOILER},
    is_roll=lambda node, classes: False,
    unseen=frozenset({"private-message"}),
)


class Forum(Board):
    name = "forum"
    markup = Markup(limit=30_000, dice="(бросок {}d{})")
    bump_limit = None
    poll_seconds = 120
    paged = True
    rolls_seen = False

    def split(self, text: str, options: Options) -> Page | None:
        layout = options.forum
        nodes = LexborHTMLParser(text).css(layout.post) if layout else []
        if not layout or not nodes:
            return None
        # With no end to the page, its last post may have been cut short.
        nodes = nodes if re.search("</(?:body|html)>", text, re.IGNORECASE) else nodes[:-1]
        fragments: list[Fragment] = []
        seen: Counter[str] = Counter()
        faults: list[str] = []
        for node in nodes:
            raw = node.html or ""
            try:
                post = self.read(raw, options)
            except (UnreadableError, ValueError) as error:
                faults.append(str(error))
                continue
            if layout.id_attribute:
                fragments.append(Fragment(post.id, raw))
                continue
            # Places on a page shift when a post is removed; its author and time do not.
            key = f"{post.trip} {post.time:%Y-%m-%d %H:%M:%S}"
            seen.update([key, str(post.id)])
            fragments.append(Fragment(post.id + seen[str(post.id)], raw, key=f"{key} {seen[key]}"))
        if faults and not fragments:
            raise UnreadableError(faults[0])
        skipped = tuple(f"{len(faults)} blocks were left out: {fault}" for fault in faults[:1])
        return Page(self, fragments, warnings=skipped)

    def read(self, raw: str, options: Options) -> Post:
        layout = options.forum
        if not layout:
            raise UnreadableError("the config has lost its [forum] section")
        # A table's row or cell parses only inside a table.
        in_table = re.match("<t[rdb]", raw)
        root = LexborHTMLParser(f"<table>{raw}" if in_table else raw).body
        message = root.css_first(layout.text) if root else None
        if not root or not message:
            raise UnreadableError(f"forum.text ({layout.text}) finds nothing in a post")
        private = _taken_out(root, layout.private)
        for node in message.css(layout.quote) if layout.quote else ():
            node.attrs["class"] = "quote"
        spans = read_spans(message, _DIALECT, options)
        # What is left is the forum's own, and cannot have been typed.
        message.decompose()
        spans += _attached_rolls(root, options)
        author, time = text_of(root.css_first(layout.author)), _time(root, layout, options)
        if not author:
            raise UnreadableError(f"forum.author ({layout.author}) finds nothing in a post")
        name = text_of(root.css_first(layout.name)) if layout.name else ""
        post = Post(int(f"{time:%y%m%d%H%M}00"), time, name or author, author, spans, private)
        if not layout.id_attribute:
            return post
        number = attribute(root.css_first(f"[{layout.id_attribute}]"), layout.id_attribute)
        return replace(post, id=int(re.sub("[^0-9]", "", number)))


def _taken_out(root: LexborNode, selector: str | None) -> str | None:
    """The private field's text. It must not stay where it could be read as public."""
    nodes = root.css(selector) if selector else []
    spans = (span for node in nodes for span in (*read_spans(node, _DIALECT), Span("\n")))
    text = "".join(span.text for span in spans if not span.style & QUOTE).strip()
    for node in reversed(nodes):
        node.decompose()
    return text or None


def _attached_rolls(root: LexborNode, options: Options) -> tuple[Span, ...]:
    nodes = root.css(options.roll_selector) if options.roll_selector else []
    rolls = (rolltext.read(text_of(node), options.roll_pattern) for node in nodes)
    return tuple(span for roll in rolls if roll for span in (Span("\n"), Span("", 0, roll)))


def _time(root: LexborNode, layout: ForumLayout, options: Options) -> datetime:
    node = root.css_first(layout.time)
    if stamp := attribute(node, "datetime"):
        time = datetime.fromisoformat(stamp)
    elif layout.time_format:
        time = datetime.strptime(text_of(node), layout.time_format)
    else:
        time = read_time(text_of(node), options.timezone)
    return time if time.tzinfo else time.replace(tzinfo=options.timezone)
