"""Any other forum, by the selectors in the config."""

from __future__ import annotations

import re
from collections import Counter
from datetime import UTC, datetime

from selectolax.lexbor import LexborHTMLParser, LexborNode

from parsers import forumtext
from parsers.board import Fragment, Options, Page, UnreadableError
from parsers.forumboard import AnyForum, counted_within_minutes, link_target, number_by_time
from parsers.html import attribute, outermost, text_of
from parsers.options import ForumLayout
from parsers.post import Post
from parsers.times import is_relative, read_time

# When the page was served, after a post whose time is like "Today, 12:00".
_SERVED = re.compile(r"<!--served (\S+)-->\Z")


class Forum(AnyForum):
    name = "forum"

    def split(self, text: str, options: Options) -> Page | None:
        if not (layout := options.forum):
            return None
        document = LexborHTMLParser(text)
        if not (nodes := document.css(layout.post)):
            return None
        # With no end to the page, its last post may have been cut short.
        nodes = nodes if re.search("</(?:body|html)>", text, re.IGNORECASE) else nodes[:-1]
        seen: Counter[str] = Counter()
        fragments = [self._fragment(node, layout, options, seen) for node in nodes]
        return Page(
            self,
            fragments if layout.id_attribute else counted_within_minutes(fragments),
            next_page=link_target(document, document.css_first(layout.next))
            if layout.next
            else None,
        )

    def _fragment(
        self, node: LexborNode, layout: ForumLayout, options: Options, seen: Counter[str]
    ) -> Fragment:
        raw = node.html or ""
        if is_relative(text_of(node.css_first(layout.time))):
            raw += (
                f"<!--served {(options.served or datetime.now(UTC)).isoformat('T', 'seconds')}-->"
            )
        if name := layout.id_attribute:
            if digits := re.sub("[^0-9]", "", attribute(node.css_first(f"[{name}]"), name)):
                return Fragment(int(digits), raw)
            return Fragment(0, raw, fault=f"forum.id_attribute ({name}) gives it no number")
        try:
            post = self.read(raw, options)
        except (UnreadableError, ValueError) as error:
            return Fragment(0, raw, fault=str(error))
        # Places on a page shift when a post is removed; its author and time do not.
        key = f"{post.trip} {post.time:%Y-%m-%d %H:%M:%S}"
        seen[key] += 1
        return Fragment(post.id, raw, key=f"{key} {seen[key]}")

    def read(self, raw: str, options: Options) -> Post:
        layout = options.forum
        if not layout:
            raise UnreadableError("the config has lost its [forum] section")
        # A table's row or cell parses only inside a table.
        in_table = re.match("<t[rdb]", raw)
        root = LexborHTMLParser(f"<table>{raw}" if in_table else raw).body
        if not root or not root.css_first(layout.text):
            raise UnreadableError(f"forum.text ({layout.text}) finds nothing in it")
        # The private field goes first: it must not stay where it could be read as public.
        private = forumtext.unquoted(forumtext.read(_taken_out(root, layout.private)))
        messages = _taken_out(root, layout.text)
        spans = forumtext.read(messages, options=options, quote=layout.quote)
        # What is left is the forum's own, and cannot have been typed.
        spans = forumtext.joined([spans, *forumtext.attached_rolls(root, options)])
        author, time = text_of(root.css_first(layout.author)), _time(root, raw, layout, options)
        if not author:
            raise UnreadableError(f"forum.author ({layout.author}) finds nothing in it")
        name = text_of(root.css_first(layout.name)) if layout.name else ""
        return Post(number_by_time(time), time, name or author, author, spans, private)


def _taken_out(root: LexborNode, selector: str | None) -> list[LexborNode]:
    """A copy of each match, which is removed from the post."""
    nodes = outermost(root.css(selector)) if selector else []
    copies = [node.clone() for node in nodes]
    for node in nodes:
        node.decompose()
    return copies


def _time(root: LexborNode, raw: str, layout: ForumLayout, options: Options) -> datetime:
    node = root.css_first(layout.time)
    if not node:
        raise UnreadableError(f"forum.time ({layout.time}) finds nothing in it")
    served = _SERVED.search(raw)
    if stamp := attribute(node, "datetime"):
        time = datetime.fromisoformat(stamp)
    elif layout.time_format and not served:
        time = datetime.strptime(text_of(node), layout.time_format)
    else:
        time = read_time(
            f"{text_of(node)} {attribute(node, 'title')}".strip(),
            options.timezone,
            day_first=options.day_first,
            now=datetime.fromisoformat(served[1]) if served else None,
        )
    return time if time.tzinfo else time.replace(tzinfo=options.timezone)
