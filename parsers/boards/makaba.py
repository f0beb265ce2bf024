"""2ch, whose engine is makaba.

No roll served by 2ch has been seen. The wrapper's class is a guess that players cannot type;
the text inside it is read liberally.
"""

from __future__ import annotations

import json
import re
from datetime import datetime

from selectolax.lexbor import LexborNode

from parsers import jsontext, rolltext
from parsers.board import Board, Fragment, Options, Page, UnreadableError
from parsers.html import COMMON_STYLES, Dialect, parse, read_spans, text_of
from parsers.markup import Markup
from parsers.post import QUOTE, SPOILER, STRUCK, UNDERLINE, Post, Roll

_PAGE_URL = re.compile(r"(https?://[^?#]+/res/\d+)\.html")
_STYLES = {".s": STRUCK, ".u": UNDERLINE, ".spoiler": SPOILER, ".unkfunc": QUOTE}
_SWITCHES = {"enable_dices": "dice", "enable_trips": "tripcodes"}


def _roll(node: LexborNode, classes: list[str]) -> Roll | None:
    return rolltext.read(text_of(node)) if any("dice" in name for name in classes) else None


_DIALECT = Dialect(COMMON_STYLES | _STYLES, _roll)


class MakabaJson(Board):
    name = "makaba-json"
    markup = Markup(limit=15_000)

    def data_url(self, url: str) -> str | None:
        page = _PAGE_URL.match(url)
        return f"{page[1]}.json" if page else None

    def split(self, text: str) -> Page | None:
        document = jsontext.document(text)
        match document:
            case {"threads": [{"posts": [{"num": _} as opener, *_] as posts}]}:
                pass
            case {"threads": [{"posts": _}, _, *_]}:
                raise UnreadableError("it lists several threads; open the game's own thread")
            case _:
                return None
        board = document["board"] if isinstance(document.get("board"), dict) else document
        return Page(
            self,
            [Fragment(int(post["num"]), _stable(post)) for post in posts],
            limit=int(board.get("max_comment") or 0) or None,
            endless=bool(opener.get("endless")),
            warnings=tuple(
                f"this board has {what} switched off"
                for switch, what in _SWITCHES.items()
                if not board.get(switch, True)
            ),
        )

    def read(self, raw: str, options: Options) -> Post:
        post = json.loads(raw)
        spans = read_spans(parse(post.get("comment") or ""), _DIALECT)
        return Post(
            id=int(post["num"]),
            time=datetime.fromtimestamp(int(post["timestamp"]), options.timezone),
            name=text_of(parse(post.get("name") or "")).partition(" ID:")[0],
            trip=post.get("trip") or None,
            spans=rolltext.trusted(spans) if options.trust_rolls else spans,
            files=len(post.get("files") or ()),
        )


def _stable(post: dict[str, object]) -> str:
    """The post without the counters that move while it stays the same."""
    moving = ("lasthit", "views", "likes", "dislikes", "number")
    return jsontext.raw({key: value for key, value in post.items() if key not in moving})
