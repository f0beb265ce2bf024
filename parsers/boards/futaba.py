"""A post in 4chan's JSON, whose keys vichan also uses."""

from __future__ import annotations

import html
from datetime import datetime
from typing import Any

from parsers import rolltext
from parsers.board import Options
from parsers.html import Dialect, parse, read_spans
from parsers.post import Post


def read(post: dict[str, Any], dialect: Dialect, options: Options, *, more_files: int = 0) -> Post:
    dice = rolltext.from_email(post.get("email") or "")
    return Post(
        id=int(post["no"]),
        time=datetime.fromtimestamp(int(post["time"]), options.timezone),
        name=html.unescape(post.get("name") or "").strip(),
        trip=post.get("trip") or None,
        spans=read_spans(parse(post.get("com") or ""), dialect, options, dice),
        files=("tim" in post) + more_files,
    )
