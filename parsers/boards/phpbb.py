"""phpBB 3, in its standard style and those that are built on it."""

from __future__ import annotations

import re
from datetime import datetime

from selectolax.lexbor import LexborHTMLParser, LexborNode

from parsers import forumtext
from parsers.cutting import Cutter, tag
from parsers.forumboard import NO_DICE, ForumEngine, Parts, forum_markup
from parsers.html import attribute, text_of


class PhpBB(ForumEngine):
    name = "phpbb"
    markup = forum_markup(60_000)
    caveats = (NO_DICE,)
    cutter = Cutter("postbody", tag("div", "post", r'id="p(?P<id>\d{1,15})"'))
    parts = Parts(
        author=".author strong",
        time=".author",
        message=".content",
        edited=".postbody .notice",
        file=".attachbox dd > dl, .inline-attachment",
    )
    dialect = forumtext.dialect(spoiler="spoilcontent", unseen="inline-attachment spoiltitle")
    closed_sign = ".buttons .locked-icon, .action-bar > .button > .fa-lock"
    own_links = "link[rel=canonical], h2 > a"
    thread_number = re.compile(r"[?&]t=(\d+)")

    def neighbours(self, document: LexborHTMLParser) -> tuple[LexborNode | None, bool]:
        """Version 3.0 marks no link as the next, so it is found by its number."""
        current = document.css_first(".pagination li.active, .pagination > span > strong")
        if not text_of(current).isdecimal():
            return super().neighbours(document)
        number, links = int(text_of(current)), document.css(".pagination a")
        return next((one for one in links if text_of(one) == str(number + 1)), None), number > 1

    def exact_time(self, root: LexborNode) -> datetime | None:
        stamp = attribute(root.css_first(".author time"), "datetime")
        return datetime.fromisoformat(stamp) if stamp else None

    def time_text(self, node: LexborNode | None) -> str:
        # The author's name stands before it, and may look like a time.
        author = text_of(node.css_first("strong")) if node else ""
        return text_of(node).replace(author, "", 1).rpartition("»")[2].strip()

    def post_url(self, url: str) -> str | None:
        root, script, _ = url.partition("viewtopic.php")
        return f"{root}{script}?p={{0}}#p{{0}}" if script else None
