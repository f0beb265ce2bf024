"""Where a post's first picture is served."""

from __future__ import annotations

import json
import re
from urllib.parse import urljoin, urlsplit

from selectolax.lexbor import LexborHTMLParser

_PICTURE = re.compile(r"\.(?:png|jpe?g|gif|webp)$|/attachments/|/download/file\.php$", re.I)


def first_picture(served: str, thread_url: str) -> str | None:
    """`served` is the post as the board sent it. None unless it is on the thread's own host."""
    try:
        home = urlsplit(thread_url)
        for path in _paths(served):
            found = urlsplit(url := urljoin(thread_url, path))
            if found[:2] == home[:2] and _PICTURE.search(found.path):
                return url
    except (ValueError, TypeError, KeyError):
        pass
    return None


def _paths(served: str) -> list[str]:
    if not served.lstrip().startswith("{"):
        # A board prints a post's files before its text.
        return [one.attributes["href"] or "" for one in LexborHTMLParser(served).css("a[href]")]
    post = json.loads(served)
    if "tim" in post:
        return [f"../src/{post['tim']}{post['ext']}"]
    files = post["files"]
    return [str(one["path"]) if "path" in one else f"/file/{one['filename']}" for one in files]
