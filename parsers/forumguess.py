"""Selectors for a forum that no adapter knows, guessed from what its page repeats."""

from __future__ import annotations

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from datetime import UTC, datetime

from selectolax.lexbor import LexborHTMLParser, LexborNode

from parsers.board import Options, UnreadableError
from parsers.boards.forum import Forum
from parsers.html import attribute, text_of
from parsers.options import ForumLayout
from parsers.post import Post
from parsers.sources import try_post
from parsers.times import read_time

_NAME = re.compile(r"[A-Za-z_][A-Za-z0-9_-]*")
_LONGEST_TIME, _LONGEST_NAME = 80, 50
# What forums call these parts of a post in their classes, the likeliest first.
_AUTHOR = ("login", "username", "author", "user", "nick", "poster", "member", "profile", "name")
_TEXT = re.compile("text|body|content|message|msg|comment", re.IGNORECASE)
_NOT_TEXT = re.compile("sig|quote|title|subject|head|foot|info|meta|edit", re.IGNORECASE)
_PRIVATE = re.compile(
    "private|secret|whisper|to-?_?master|master-?_?(?:message|msg)", re.IGNORECASE
)
_QUOTE = re.compile(r"\w+\.[\w-]*quote[\w-]*", re.IGNORECASE)
# For each selector, what it finds first in each post that has it.
_Parts = dict[str, list[LexborNode]]


def guess(text: str, options: Options) -> ForumLayout | None:
    """The layout by which most of the page's posts can be read, if any two can."""
    document = LexborHTMLParser(text)

    def readable(layout: ForumLayout) -> int:
        tried = replace(options, forum=layout)
        page = Forum().split(text, tried)
        fragments = [one for one in page.fragments if not one.fault] if page else []
        return sum(isinstance(try_post(Forum(), one, tried), Post) for one in fragments)

    # A post may also show when its author joined, which repeats where the posts' times do not.
    times = sorted(_times(document).items(), key=lambda one: -len(set(map(text_of, one[1]))))
    layouts = (_layout(document, selector, nodes) for selector, nodes in times[:5])
    return next((one for one in layouts if one and readable(one) > 1), None)


def _times(document: LexborHTMLParser) -> _Parts:
    """The innermost elements that hold a time."""

    def is_time(node: LexborNode) -> bool:
        words = text_of(node)
        try:
            return bool(attribute(node, "datetime")) or bool(
                len(words) < _LONGEST_TIME and read_time(words, UTC, now=datetime.now(UTC))
            )
        except UnreadableError:
            return False

    found: _Parts = defaultdict(list)
    for node in document.css("body *"):
        if is_time(node) and not any(map(is_time, node.iter())):
            found[_selector(node)].append(node)
    return {selector: nodes for selector, nodes in found.items() if len(nodes) > 1}


def _layout(
    document: LexborHTMLParser, time: str, times: Sequence[LexborNode]
) -> ForumLayout | None:
    # A post is the largest element that holds one time alone.
    holding = Counter(above.mem_id for node in times for above in _upwards(node))
    posts = [[one for one in _upwards(node) if holding[one.mem_id] == 1] for node in times]
    blocks = [line[-1] for line in posts if line]
    if len(blocks) < 2:
        return None
    shared = set.intersection(*(set(_classes(block)) for block in blocks))
    parts: _Parts = defaultdict(list)
    for block in blocks:
        inside = [node for node in block.css("*") if node.mem_id != block.mem_id]
        for selector, node in {_selector(node): node for node in reversed(inside)}.items():
            if node.mem_id not in holding:
                parts[selector].append(node)
    private = [one for one in parts if _PRIVATE.search(one)]
    parts = {selector: nodes for selector, nodes in parts.items() if selector not in private}
    if not (author := _author(parts, len(blocks))) or not (
        texts := _texts(parts, author, len(blocks))
    ):
        return None
    numbers = {re.sub("[^0-9]", "", attribute(block, "id")) for block in blocks} - {""}
    # Small numbers are likely to be places on the page, which shift.
    lasting = len(numbers) == len(blocks) and min(map(int, numbers)) > len(blocks)
    return ForumLayout(
        post=_selector(blocks[0], shared.__contains__),
        author=author,
        text=", ".join(texts),
        time=time,
        private=", ".join(private) or None,
        quote=", ".join(one for one in parts if _QUOTE.fullmatch(one)) or None,
        id_attribute="id" if lasting else None,
        next="[rel=next]" if document.css_first("[rel=next]") else None,
    )


def _author(parts: _Parts, posts: int) -> str | None:
    short = {
        selector: f"{selector} {attribute(nodes[0], 'href')}".lower()
        for selector, nodes in parts.items()
        if 2 * len(nodes) > posts and all(0 < len(text_of(one)) < _LONGEST_NAME for one in nodes)
    }
    # Of two that are named alike, the inner one is the name without the title under it.
    ordered = sorted(short, key=lambda one: -len(list(_upwards(parts[one][0]))))
    return next((one for word in _AUTHOR for one in ordered if word in short[one]), None)


def _texts(parts: _Parts, author: str, posts: int) -> list[str]:
    """The part with the most text, then any commentary beside it."""
    sizes = {
        selector: sum(map(len, set(map(text_of, nodes))))
        for selector, nodes in parts.items()
        if not any(node.css_first(author) for node in nodes) and not _NOT_TEXT.search(selector)
    }
    usual = [one for one in sizes if 2 * len(parts[one]) > posts]
    named = [one for one in usual if _TEXT.search(one)] or usual
    # An element round the message may hold a signature too.
    inner = [a for a in named if not any(a != b and parts[a][0].css_first(b) for b in named)]
    if not inner:
        return []
    main = max(inner, key=sizes.__getitem__)
    return [main, *(one for one in sizes if one != main and "comment" in one.lower())]


def _upwards(node: LexborNode) -> Iterator[LexborNode]:
    above: LexborNode | None = node
    while above and above.is_element_node:
        yield above
        above = above.parent


def _classes(node: LexborNode) -> list[str]:
    return [name for name in attribute(node, "class").split() if _NAME.fullmatch(name)]


def _selector(node: LexborNode, wanted: Callable[[str], bool] = bool) -> str:
    """Its tag and first class; for one with no class, those of its parent before its tag."""
    tag = node.tag if _NAME.fullmatch(node.tag or "") else "*"
    if name := next(filter(wanted, _classes(node)), None):
        return f"{tag}.{name}"
    return f"{_selector(node.parent)} > {tag}" if node.parent and tag != "body" else f"{tag}"
