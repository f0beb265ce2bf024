"""LynxChan's JSON."""

from __future__ import annotations

import html
import json
import re
from datetime import datetime

from parsers import jsontext
from parsers.board import Board, Options, Page
from parsers.html import COMMON_STYLES, Dialect, parse, read_spans
from parsers.markup import BB_SPOILER, Markup
from parsers.post import BOLD, QUOTE, SPOILER, Post

# The engine hashes whatever follows a # in the name field, and leaves the hash there.
_SIGNED = re.compile(r"([^#]*)(##?[A-Za-z0-9+/]{6})")
# The opening post's keys stand among the thread's and the board's, which change.
_OWN = ("name", "subject", "creation", "markdown", "files")
_DIALECT = Dialect(
    COMMON_STYLES | {".redText": BOLD, ".greenText": QUOTE, ".spoiler": SPOILER},
    lambda node, classes: "diceRoll" in classes,
)


class LynxchanJson(Board):
    name = "lynxchan-json"
    markup = Markup(limit=4096, bold="'''{}'''", spoiler=BB_SPOILER)
    rolls_seen = False

    def split(self, text: str, options: Options) -> Page | None:
        thread = jsontext.document(text)
        if not {"threadId", "creation", "posts"} <= thread.keys():
            return None
        opener = {key: thread[key] for key in _OWN if key in thread}
        posts = [opener | {"postId": thread["threadId"]}, *thread["posts"]]
        fragments = jsontext.fragments(posts, "postId")
        endless = bool(thread.get("cyclic"))
        return Page(self, fragments, endless=endless, closed=jsontext.is_closed(thread))

    def read(self, raw: str, options: Options) -> Post:
        post = json.loads(raw)
        name = html.unescape(post.get("name") or "")
        signed = _SIGNED.fullmatch(name)
        return Post(
            id=int(post["postId"]),
            time=datetime.fromisoformat(post["creation"]).astimezone(options.timezone),
            name=(signed[1] if signed else name).strip(),
            trip=signed[2] if signed else None,
            # A line break counts whether it is served as <br> or as typed.
            spans=read_spans(
                parse(re.sub("\r?\n", "<br>", post.get("markdown") or "")), _DIALECT, options
            ),
            files=len(post.get("files") or ()),
        )
