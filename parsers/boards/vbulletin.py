"""vBulletin 3, 4 and 5."""

from __future__ import annotations

import re
from datetime import datetime

from selectolax.lexbor import LexborNode

from parsers import forumtext
from parsers.cutting import Cutter, tag
from parsers.forumboard import NO_DICE, ForumEngine, Parts, forum_markup, unix_time


class _VBulletin(ForumEngine):
    markup = forum_markup(10_000)
    caveats = (
        NO_DICE,
        "a date like 03-01-2026 is read as the first of March; if this forum puts the day first, "
        "set day_first = true under [board]",
    )
    dialect = forumtext.dialect(quote="bbcode_quote", unseen="bbcode_postedby bbcode_description")
    thread_number = re.compile(r"(?:[?&]t=|showthread\.php[/?]|threads/)(\d+)")

    def post_url(self, url: str) -> str | None:
        root, script, _ = url.partition("showthread.php")
        return f"{root}{script}?p={{0}}#post{{0}}" if script else None


class VBulletin3(_VBulletin):
    name = "vbulletin3"
    cutter = Cutter('id="post_message_', tag("table", None, r'id="post(?P<id>\d{1,15})"'))
    parts = Parts(
        author="[id^=postmenu_] .bigusername, [id^=postmenu_]:not(:has(*))",
        time=".thead:has(> a[name^=post]), .thead > :has(> a[name^=post])",
        message="[id^=post_message_]",
        edited="[id^=td_post_] > .smallfont > em",
        file="fieldset a[href*='attachment.php']",
        guest="[id^=postmenu_]:not(:has(*))",
        # Its caption and the box under it have no class of their own.
        quote="div:has(> .smallfont + table)",
    )
    own_links = "link[rel=canonical], a[href*='printthread.php']"


class VBulletin4(_VBulletin):
    name = "vbulletin4"
    cutter = Cutter("postcontainer", tag("li", "postcontainer", r'id="post_(?P<id>\d{1,15})"'))
    parts = Parts(
        author=".username",
        time=".postdate",
        message=".postcontent",
        edited=".lastedited",
        file=".attachments a[href*='attachment.php']",
        guest=".username.guest",
    )
    own_links = "link[rel=canonical], .threadtitle > a"


class VBulletin5(_VBulletin):
    name = "vbulletin5"
    cutter = Cutter(
        "data-node-publishdate", tag("li", "b-post", r'data-node-id="(?P<id>\d{1,15})"')
    )
    parts = Parts(
        author=".author",
        time=".b-post__timestamp",
        message=".js-post__content-text",
        edited=".b-post__edit",
        file=".b-post-attachments a",
    )
    thread_number = re.compile(r"/(\d+)-[^/]*(?:/page\d+)?$")
    # Its arrows are on every page, and only hidden where they lead nowhere.
    page_link = "link[rel={0}]"

    def exact_time(self, root: LexborNode) -> datetime | None:
        return unix_time(root.child, "data-node-publishdate")
