"""4chan, whose engine is yotsuba. No served roll has been seen; its wording is from clients."""

from __future__ import annotations

import json
import re
from datetime import datetime

from selectolax.lexbor import LexborNode

from parsers import jsontext
from parsers.board import Board, Options, Page
from parsers.boards import futaba
from parsers.cutting import Cutter, tag
from parsers.html import Dialect, attribute, declarations
from parsers.htmlboard import HtmlBoard, Selectors
from parsers.markup import Markup
from parsers.post import BOLD, ITALIC, QUOTE, SPOILER, Post

_THREAD_URL = re.compile(r"(https?://)([^/?#]+)(/\w+/thread/\d+)(?:[/?#]|$)")
# The pages' hosts keep their data on another.
_DATA_HOSTS = dict.fromkeys(("boards.4chan.org", "boards.4channel.org"), "a.4cdn.org")


def _is_roll(node: LexborNode, classes: list[str]) -> bool:
    """Only the server writes <b>, and a roll opens the post."""
    return node.tag == "b" and node.prev is None and node.text().startswith("Rolled ")


def _is_notice(node: LexborNode) -> bool:
    """A player's red text has a class in place of this."""
    return node.tag in ("b", "strong") and "color:red" in declarations(node)


_DIALECT = Dialect(
    {".mu-s": BOLD, ".mu-i": ITALIC, "s": SPOILER, ".quote": QUOTE}, _is_roll, is_notice=_is_notice
)


class _Yotsuba(Board):
    markup = Markup(limit=2000, dice="(Options: dice+{}d{})")
    bump_limit = 300
    poll_seconds = 10
    rolls_seen = False
    caveats = (
        "4chan's players cannot bold; set order_mark under [board] to what starts an order's line",
        "4chan rolls one kind of dice in a post, and a Metro turn's opening needs three",
    )


class YotsubaJson(_Yotsuba):
    name = "yotsuba-json"

    def data_urls(self, url: str) -> list[str]:
        found = _THREAD_URL.match(url)
        return [f"{found[1]}{_DATA_HOSTS.get(found[2], found[2])}{found[3]}.json"] if found else []

    def split(self, text: str, options: Options) -> Page | None:
        match jsontext.document(text):
            case {"posts": [{"no": _, "now": _} as opener, *_] as posts}:
                fragments = jsontext.fragments(posts, "no")
                endless = bool(opener.get("sticky_cap"))
                return Page(self, fragments, endless=endless, closed=jsontext.is_closed(opener))
        return None

    def read(self, raw: str, options: Options) -> Post:
        return futaba.read(json.loads(raw), _DIALECT, options)


class YotsubaHtml(HtmlBoard, _Yotsuba):
    name = "yotsuba-html"
    dialect = _DIALECT
    closed_icon = "img.closedIcon, img.archivedIcon"
    cutter = Cutter(
        "postContainer",
        tag("div", "postContainer", r'id="pc(?P<id>\d{1,15})"'),
        tag("blockquote", "postMessage"),
        opener="opContainer",
    )
    selectors = Selectors(
        name=".name", trip=".postertrip", time=".dateTime[data-utc]", file="div.file"
    )

    def time(self, node: LexborNode | None, options: Options) -> datetime:
        return datetime.fromtimestamp(int(attribute(node, "data-utc")), options.timezone)
