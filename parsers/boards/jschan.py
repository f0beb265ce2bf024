"""jschan."""

from __future__ import annotations

import json
import re
from datetime import datetime

from selectolax.lexbor import LexborNode

from parsers import jsontext
from parsers.board import TOTALS_ONLY, Board, Options, Page
from parsers.cutting import Cutter, tag
from parsers.html import Dialect, attribute, parse, read_spans
from parsers.htmlboard import HtmlBoard, Selectors
from parsers.markup import Markup
from parsers.post import BOLD, ITALIC, QUOTE, SPOILER, STRUCK, UNDERLINE, Post

_THREAD_URL = re.compile(r"(https?://[^?#]+/thread/\d+)\.html")
_STYLES = {
    ".bold": BOLD,
    ".title": BOLD,
    ".em": ITALIC,
    ".strike": STRUCK,
    ".underline": UNDERLINE,
    ".spoiler": SPOILER,
    ".greentext": QUOTE,
}
_DIALECT = Dialect(_STYLES, lambda node, classes: classes == ["dice"], preformatted=True)


class _Jschan(Board):
    markup = Markup(limit=20_000, bold="''{}''", dice="##{}%{}", spoiler="||{}||")
    caveats = (TOTALS_ONLY,)


class JschanJson(_Jschan):
    name = "jschan-json"

    def data_urls(self, url: str) -> list[str]:
        return [f"{found[1]}.json"] if (found := _THREAD_URL.match(url)) else []

    def split(self, text: str, options: Options) -> Page | None:
        opener = jsontext.document(text)
        if "postId" not in opener or "replies" not in opener:
            return None
        posts = [opener, *opener["replies"]]
        fragments = jsontext.fragments(posts, "postId")
        endless = bool(opener.get("cyclic"))
        return Page(self, fragments, endless=endless, closed=jsontext.is_closed(opener))

    def read(self, raw: str, options: Options) -> Post:
        post = json.loads(raw)
        return Post(
            id=int(post["postId"]),
            time=datetime.fromisoformat(post["date"]).astimezone(options.timezone),
            name=(post.get("name") or "").strip(),
            trip=post.get("tripcode") or None,
            spans=read_spans(parse(post.get("message") or ""), _DIALECT, options),
            files=len(post.get("files") or ()),
        )


class JschanHtml(HtmlBoard, _Jschan):
    name = "jschan-html"
    dialect = _DIALECT
    cutter = Cutter(
        "data-post-id=",
        tag("div|article", "post-container", r'data-post-id="(?P<id>\d{1,15})"'),
        tag("pre", "post-message"),
        opener="post-container op",
    )
    selectors = Selectors(name=".post-name", trip=".post-tripcode", time="time", file=".post-file")

    def time(self, node: LexborNode | None, options: Options) -> datetime:
        return datetime.fromisoformat(attribute(node, "datetime")).astimezone(options.timezone)
