"""instant-0chan, which serves HTML only."""

from __future__ import annotations

import html
import re
from urllib.parse import unquote_plus

from selectolax.lexbor import LexborNode

from parsers.board import Board, Fragment, Options, Page, UnreadableError
from parsers.html import COMMON_STYLES, Dialect, parse, read_spans, text_of
from parsers.markup import Markup
from parsers.post import QUOTE, SPOILER, Post, Roll
from parsers.times import read_time

_POST = re.compile(r'<(?:div|table)\b[^<>]*\bclass="postnode\b[^<>]*\bdata-id="(\d{1,15})"[^<>]*>')
_THREAD = re.compile(r'<div\b[^<>]*\bclass="postnode op\b')
_HEAD = re.compile(r'<span class="(postername|postertrip|posttime)">(.*?)</span>', re.DOTALL)
_BODY_START = re.compile(r'<blockquote class="postmessage\b[^<>]*>')
_BODY_END = "</blockquote>"
_TAG = re.compile(r"<[^<>]*>")
_OUTER_LINK = re.compile(r'<a target="_blank" rel="nofollow[^"]*" href="([^"]*)">')
_SHAPE = re.compile(r"##(\d)d(\d{1,3})([+-]\d{1,3})?## → (-?\d{1,6})")
_FACES = re.compile(r"\[([\d, ]{0,50})\]")


def _roll(node: LexborNode, classes: list[str]) -> Roll | None:
    if classes != ["dice"]:
        return None
    shape = _SHAPE.fullmatch(text_of(node))
    faces = _FACES.match(node.attributes.get("title") or "")
    if not shape or not faces:
        return None
    number, sides, modifier, total = (int(part or 0) for part in shape.groups())
    thrown = tuple(map(int, faces[1].replace(",", " ").split()))
    roll = Roll(number, sides, modifier, thrown, total)
    return roll if roll.possible else None


_DIALECT = Dialect(COMMON_STYLES | {".unkfunc": QUOTE, ".spoiler": SPOILER}, _roll)


class Instant0chan(Board):
    name = "instant-0chan"
    markup = Markup(limit=8192, limit_in_bytes=True)

    def split(self, text: str) -> Page | None:
        text = _flatten_links(text)
        starts = list(_POST.finditer(text))
        if not starts:
            return None
        if len(_THREAD.findall(text)) > 1:
            raise UnreadableError("it lists several threads; open the game's own thread")
        fragments = []
        ends = [start.start() for start in starts[1:]] + [len(text)]
        for start, end in zip(starts, ends, strict=True):
            # A post with no end is where the page was cut off: it is read next time.
            if (stop := text.find(_BODY_END, start.end(), end)) >= 0:
                fragments.append(Fragment(int(start[1]), text[start.start() : stop]))
        return Page(self, fragments)

    def read(self, raw: str, options: Options) -> Post:
        start, body = _POST.match(raw), _BODY_START.search(raw)
        if not start or not body:
            raise UnreadableError("it has no message block")
        head = raw[: body.start()]
        fields = {
            key: " ".join(html.unescape(_TAG.sub("", value)).split())
            for key, value in reversed(_HEAD.findall(head))
        }
        return Post(
            id=int(start[1]),
            time=read_time(fields.get("posttime", ""), options.timezone),
            name=fields.get("postername", ""),
            trip=fields.get("postertrip") or None,
            spans=read_spans(parse(raw[body.end() :]), _DIALECT),
            files=head.count("<figure"),
        )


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
