"""instant-0chan, which serves HTML only."""

from __future__ import annotations

import re
from html import unescape
from urllib.parse import unquote_plus

from parsers.board import Options, Page
from parsers.cutting import Cutter, tag
from parsers.html import COMMON_STYLES, Dialect, attribute, parse, read_spans, simple_spans
from parsers.htmlboard import HtmlBoard, Selectors
from parsers.markup import BB_SPOILER, Markup
from parsers.post import QUOTE, SPOILER, Post, Span
from parsers.times import read_time

_OUTER_LINK = re.compile(r'<a target="_blank" rel="nofollow[^"]*" href="([^"]*)">')

_USUAL_HEAD = re.compile(
    r'<span class="postername">([^<]*)</span>\s*'
    r'(?:<span class="postertrip">(?P<trip>[^<]*)</span>\s*)?'
    r'<span class="posttime">([^<]*)</'
)
_MESSAGE_END = "</blockquote>"


class Instant0chan(HtmlBoard):
    name = "instant-0chan"
    markup = Markup(limit=8192, limit_in_bytes=True, spoiler=BB_SPOILER)
    cutter = Cutter(
        'class="postnode',
        tag("div|table", "postnode", r'data-id="(?P<id>\d{1,15})"'),
        tag("blockquote", "postmessage"),
        opener="postnode op",
        sign_in_tag=True,
    )
    dialect = Dialect(
        COMMON_STYLES | {".unkfunc": QUOTE, ".spoiler": SPOILER},
        is_roll=lambda node, classes: classes == ["dice"],
        is_notice=lambda node: node.tag == "font" and attribute(node, "color").upper() == "#FF0000",
    )
    closed_icon = ".thread-locked, svg.i-lock"
    selectors = Selectors(name=".postername", trip=".postertrip", time=".posttime", file="figure")

    def split(self, text: str, options: Options) -> Page | None:
        return super().split(_flatten_links(text), options) if self.cutter.sign in text else None

    def read_plain(self, raw: str, opening: re.Match[str], options: Options) -> Post | None:
        head = raw[: opening.start()]
        found = _USUAL_HEAD.match(head, head.find('<span class="poster'))
        if not found or head.count('class="poster') != 1 + (found["trip"] is not None):
            return None
        name, trip, time = (" ".join(unescape(one or "").split()) for one in found.groups())
        return Post(
            id=self.cutter.number(raw),
            time=read_time(time, options.timezone),
            name=name.partition(" ID:")[0],
            trip=trip or None,
            spans=self._spans(raw, opening, options),
            files=head.count("<figure"),
        )

    def _spans(self, raw: str, opening: re.Match[str], options: Options) -> tuple[Span, ...]:
        inner = raw[opening.end() :].removesuffix(_MESSAGE_END)
        if not options.roll_selector and (spans := simple_spans(inner)) is not None:
            return spans
        root = parse(raw[opening.start() :]).child
        return read_spans(root, self.dialect, options) if root else ()


def _flatten_links(page: str) -> str:
    """Turn the caption of each outer link into text.

    The engine prints a typed address URL-decoded and unescaped, so a caption can hold any
    HTML a player likes: a roll, or a whole post under another trip.
    """
    out, at = [], 0
    while link := _OUTER_LINK.search(page, at):
        # A caption that repeats the address brings the address's own closing tags along.
        repeats = page.startswith(link[1].partition("//")[0] + "//", link.end())
        end = link.end() - 1
        for _ in range(1 + (unquote_plus(link[1]).count("</a>") if repeats else 0)):
            following = page.find("</a>", end + 1)
            end = following if following >= 0 else len(page)
        out += [page[at : link.end()], page[link.end() : end].replace("<", "&lt;")]
        at = end
    return "".join([*out, page[at:]])
