"""Any thread's bytes to posts. The format is told from the content alone."""

from __future__ import annotations

import re
from collections import Counter
from dataclasses import replace

from parsers import rolltext
from parsers.board import Board, Fragment, Options, Page, UnreadableError
from parsers.boards import BOARDS
from parsers.decoding import decode
from parsers.marks import marked_as_bold
from parsers.post import Post

IS_BROWSER_CHECK = "it is the site's browser check and not a thread"
_BROWSER_CHECK = re.compile(
    r"<title>\s*(?:Проверка|Just a moment|Attention Required|DDoS.Guard)", re.IGNORECASE
)
# What an adapter meets in a page that only resembles its engine's.
_MALFORMED = (KeyError, TypeError, ValueError, AttributeError, OverflowError, OSError)


def split_page(data: bytes, options: Options | None = None) -> Page:
    text = decode(data)
    for board in BOARDS.values():
        try:
            page = board.split(text, options or Options())
        except _MALFORMED as error:
            raise UnreadableError(
                f"it resembles {board.name} but is malformed ({error})"
            ) from error
        if page is None:
            continue
        if not page.fragments:
            raise UnreadableError("it holds no whole post")
        [(number, times)] = Counter(post.id for post in page.fragments).most_common(1)
        if times > 1:
            raise UnreadableError(f"post {number} stands in it {times} times")
        if not all(0 <= post.id < 2**63 for post in page.fragments):
            raise UnreadableError("a post's number is out of range")
        return page
    if _BROWSER_CHECK.search(text):
        raise UnreadableError(IS_BROWSER_CHECK)
    raise UnreadableError("it is not a thread in any known layout")


def is_browser_check(data: bytes) -> bool:
    return bool(_BROWSER_CHECK.search(decode(data)))


def read_post(board: Board, fragment: Fragment, options: Options) -> Post:
    try:
        post = board.read(fragment.raw, options)
    except (UnreadableError, *_MALFORMED) as error:
        raise UnreadableError(f"post {fragment.id} is malformed: {error}") from error
    spans = post.spans
    if options.trust_rolls:
        spans = rolltext.trusted(spans, options.roll_pattern)
    if options.order_mark:
        spans = marked_as_bold(spans, options.order_mark)
    same = post.id == fragment.id and spans is post.spans
    return post if same else replace(post, id=fragment.id, spans=spans)


def read_posts(page: Page, options: Options) -> list[Post]:
    return [read_post(page.board, fragment, options) for fragment in page.fragments]
