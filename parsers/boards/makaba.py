"""2ch, whose engine is makaba, and Arhivach, which keeps copies of its threads.

No roll served by 2ch has been seen. The wrapper's class is a guess that players cannot type;
the text inside it is read liberally.
"""

from __future__ import annotations

import json
import re
from datetime import datetime, timedelta, timezone
from typing import Any

from selectolax.lexbor import LexborNode

from parsers import jsontext
from parsers.board import SEVERAL_THREADS, Board, Options, Page, UnreadableError
from parsers.cutting import Cutter, tag
from parsers.html import COMMON_STYLES, Dialect, attribute, parse, read_spans, text_of
from parsers.htmlboard import HtmlBoard, Selectors
from parsers.markup import BB_SPOILER, Markup
from parsers.post import QUOTE, SPOILER, STRUCK, UNDERLINE, Post
from parsers.times import read_time
from parsers.typable import Typable

_THREAD_URL = re.compile(r"(https?://[^?#]+?)(/arch(?:/[\w-]+)?)?/res/(\d+)[^/?#]*\.(html|json)")
_SWITCHES = {"enable_dices": "dice", "enable_trips": "tripcodes"}
_ZONE = timezone(timedelta(hours=3))
_STYLES = {".s": STRUCK, ".u": UNDERLINE, ".spoiler": SPOILER, ".unkfunc": QUOTE}
_TYPABLE_TAGS = "span div p br sup sub ins tt blockquote ul ol li"


def _is_notice(node: LexborNode) -> bool:
    """Older pages mark a ban by its colour alone."""
    return "pomyanem" in attribute(node, "class") or attribute(node, "color").upper() == "#C12267"


_DIALECT = Dialect(
    COMMON_STYLES | _STYLES | {"blockquote": QUOTE},
    is_roll=lambda node, classes: any("dice" in name for name in classes),
    is_notice=_is_notice,
    typable=Typable(
        frozenset({*COMMON_STYLES, *_TYPABLE_TAGS.split()}),
        frozenset({"o", *(name[1:] for name in _STYLES)}),
    ),
)


class _Makaba(Board):
    markup = Markup(limit=15_000, spoiler=BB_SPOILER)
    rolls_seen = False
    learns_rolls = True
    caveats = (
        "no roll served by 2ch has been checked; roll once under your trip, and `sync` will say "
        "if it was not read",
    )

    def is_in_archive(self, url: str) -> bool:
        found = _THREAD_URL.match(url)
        return bool(found and found[2])


class MakabaJson(_Makaba):
    name = "makaba-json"

    def data_urls(self, url: str) -> list[str]:
        found = _THREAD_URL.match(url)
        return [f"{found[1]}{found[2] or ''}/res/{found[3]}.json"] if found else []

    def archive_urls(self, url: str) -> list[str]:
        found = _THREAD_URL.match(url)
        return (
            [f"{found[1]}/arch/res/{found[3]}.{end}" for end in ("json", "html")] if found else []
        )

    def split(self, text: str, options: Options) -> Page | None:
        document = jsontext.document(text)
        posts: list[Any]
        match document:
            case {"threads": [{"posts": [{"num": _}, *_] as posts}]}:
                pass
            case {"thread": [[{"num": _}], *_] as wrapped}:
                posts = [post for [post] in wrapped]
            case {"threads": [{"posts": _}, _, *_]}:
                raise UnreadableError(SEVERAL_THREADS)
            case {"result": 0, "error": error}:
                raise UnreadableError(f"the board answers with an error: {error!r:.80}")
            case _:
                return None
        board = document["board"] if isinstance(document.get("board"), dict) else document
        return Page(
            self,
            jsontext.fragments(posts, "num"),
            limit=int(board.get("max_comment") or 0) or None,
            bump_limit=int(board.get("bump_limit") or 0) or None,
            endless=bool(posts[0].get("endless")),
            closed=jsontext.is_closed(posts[0]),
            warnings=tuple(
                f"this board has {what} switched off"
                for switch, what in _SWITCHES.items()
                if not board.get(switch, True)
            ),
        )

    def read(self, raw: str, options: Options) -> Post:
        post = json.loads(raw)
        return Post(
            id=int(post["num"]),
            time=datetime.fromtimestamp(int(post["timestamp"]), options.timezone),
            name=text_of(parse(post.get("name") or "")).partition(" ID:")[0],
            trip=post.get("trip") or None,
            spans=read_spans(parse(post.get("comment") or ""), _DIALECT, options),
            files=len(post.get("files") or ()),
        )

    def served_message(self, raw: str) -> tuple[LexborNode, Dialect] | None:
        return parse(json.loads(raw).get("comment") or ""), _DIALECT


class _MakabaPage(HtmlBoard, _Makaba):
    dialect = _DIALECT

    def time(self, node: LexborNode | None, options: Options) -> datetime:
        return read_time(text_of(node), _ZONE)

    def served_message(self, raw: str) -> tuple[LexborNode, Dialect] | None:
        opening = self.cutter.message.search(raw)
        message = parse(raw[opening.start() :]).child if opening else None
        return (message, _DIALECT) if message else None


class MakabaHtml(_MakabaPage):
    """Today's pages, and those of 2014-17."""

    name = "makaba-html"
    cutter = Cutter(
        "data-num=",
        tag("div", "post", r'data-num="(?P<id>\d{1,15})"'),
        tag("article|blockquote", "post__message|post-message"),
        opener="oppost",
    )
    selectors = Selectors(
        name=".post__anon, .post__email, .ananimas, .post-email",
        trip=".post__trip, .postertrip",
        time=".post__time, .posttime",
        file="figure",
    )


class WakabaHtml(_MakabaPage):
    """2ch until mid-2014."""

    name = "wakaba-html"
    cutter = Cutter(
        'class="oppost"',
        tag("div|td", "oppost|reply", r'id="(?:post_)?(?P<id>\d{1,15})"'),
        tag("blockquote", "postMessage"),
        opener="oppost",
    )
    selectors = Selectors(
        name=".postername", trip=".postertrip", time=".posttime", file=".filesize"
    )


class Arhivach(_MakabaPage):
    name = "arhivach"
    live = False
    poll_seconds = 300
    cutter = Cutter(
        "postid=",
        tag("div", "post", r'postid="(?P<id>\d{1,15})"'),
        tag("div", "post_comment_body"),
        deleted="post_deleted",
    )
    selectors = Selectors(
        name=".poster_name", trip=".poster_trip", time=".post_time", file=".post_image_block"
    )
