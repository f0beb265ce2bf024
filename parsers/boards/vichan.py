"""vichan, its forks and its forerunner Tinyboard."""

from __future__ import annotations

import json
from datetime import UTC, datetime

from selectolax.lexbor import LexborNode

from parsers import jsontext, rolltext
from parsers.board import TOTALS_ONLY, Board, Options, Page
from parsers.boards import futaba
from parsers.cutting import Cutter, tag
from parsers.html import COMMON_STYLES, Dialect, attribute, read_spans
from parsers.htmlboard import HtmlBoard, Selectors
from parsers.markup import Markup
from parsers.post import BOLD, QUOTE, SPOILER, Post, Span


def _is_roll(node: LexborNode, classes: list[str]) -> bool:
    icon = node.child if node.tag == "span" and not classes else None
    return "diceroll" in classes or bool(icon and "inline-dice" in attribute(icon, "class"))


_DIALECT = Dialect(
    COMMON_STYLES | {".heading": BOLD, ".quote": QUOTE, ".spoiler": SPOILER},
    _is_roll,
    is_notice=lambda node: attribute(node, "class") in ("public_ban", "public_warning"),
)


class _Vichan(Board):
    markup = Markup(limit=1800, bold="'''{}'''", dice="!{}d{}", spoiler="**{}**")
    bump_limit = 250
    caveats = (
        TOTALS_ONLY,
        "vichan rolls a post's dice again when a post that it links to is deleted; "
        "the first roll seen counts",
    )


class VichanJson(_Vichan):
    name = "vichan-json"

    def split(self, text: str, options: Options) -> Page | None:
        match jsontext.document(text):
            case {"posts": [{"no": _, "time": _} as opener, *_] as posts} if "now" not in opener:
                fragments = jsontext.fragments(posts, "no")
                endless = bool(int(opener.get("cyclical") or 0))
                return Page(self, fragments, endless=endless, closed=jsontext.is_closed(opener))
        return None

    def read(self, raw: str, options: Options) -> Post:
        post = json.loads(raw)
        return futaba.read(post, _DIALECT, options, more_files=len(post.get("extra_files") or ()))


class VichanHtml(HtmlBoard, _Vichan):
    name = "vichan-html"
    dialect = _DIALECT
    closed_icon = "i.fa-lock, img.icon[title=Locked]"
    # The opening post's files come before its own div, so it is cut from the thread's,
    # which has no class on Tinyboard.
    cutter = Cutter(
        'class="intro"',
        tag("div", None, r'id="(?:thread|reply)_(?P<id>\d{1,15})"'),
        tag("div", "body"),
        opener="thread_",
    )
    selectors = Selectors(
        name=".name", trip=".trip", time="time", file="div.file, :not(.file) > p.fileinfo"
    )

    def time(self, node: LexborNode | None, options: Options) -> datetime:
        # It is UTC, whatever stands where the Z should.
        time = datetime.fromisoformat(attribute(node, "datetime")[:19])
        return time.replace(tzinfo=UTC).astimezone(options.timezone)

    def spans(self, message: LexborNode, head: LexborNode, options: Options) -> tuple[Span, ...]:
        dice = rolltext.from_email(attribute(head.css_first("a.email"), "href"))
        return read_spans(message, _DIALECT, options, dice)
