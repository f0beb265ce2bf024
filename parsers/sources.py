"""Any thread's bytes to posts. The format is told from the content alone."""

from __future__ import annotations

import re
from collections import Counter
from dataclasses import replace

from parsers import rolltext
from parsers.board import (
    MALFORMED,
    Board,
    Fragment,
    Options,
    Page,
    UnknownLayoutError,
    UnreadableError,
    UnreadPost,
)
from parsers.boards import BOARDS
from parsers.decoding import decode
from parsers.marks import marked_as_bold
from parsers.post import Post

IS_BROWSER_CHECK = "it is the site's browser check and not a thread"
_BROWSER_CHECK = re.compile(
    r"<title>\s*(?:Проверка|Just a moment|Attention Required|DDoS.Guard)", re.IGNORECASE
)
_KNOWN_FORUM = re.compile(r'<(?:html|body)[^<>]* id="(?:XF|XenForo|phpbb|vbulletin_html)"')


def split_page(data: bytes, options: Options | None = None) -> Page:
    text = decode(data)
    for board in BOARDS.values():
        try:
            page = board.split(text, options or Options())
        except MALFORMED as error:
            raise UnreadableError(
                f"it resembles {board.name} but is malformed ({error})"
            ) from error
        if page is None:
            continue
        page = _with_numbered_posts(page)
        if not page.fragments:
            raise UnreadableError(str(page.unread[0]) if page.unread else "it holds no whole post")
        [(number, times)] = Counter(post.id for post in page.fragments).most_common(1)
        if times > 1:
            raise UnreadableError(f"post {number} stands in it {times} times")
        if not all(0 <= post.id < 2**63 for post in page.fragments):
            raise UnreadableError("a post's number is out of range")
        return page
    if _BROWSER_CHECK.search(text):
        raise UnreadableError(IS_BROWSER_CHECK)
    if _KNOWN_FORUM.search(text):
        raise UnreadableError(
            "it is a forum's page that shows no posts; if the thread needs a login, put your "
            "browser's cookies in network.cookies or ADJUDICATOR_COOKIES"
        )
    raise UnknownLayoutError("it is not a thread in any known layout")


def _with_numbered_posts(page: Page) -> Page:
    numbered: list[Fragment] = []
    unread = []
    for place, fragment in enumerate(page.fragments, 1):
        if fragment.fault:
            reason = f"{fragment.fault} (it is number {place} on its page)"
            unread.append(UnreadPost(None, reason, numbered[-1].id if numbered else None))
        else:
            numbered.append(fragment)
    return replace(page, fragments=numbered, unread=tuple(unread)) if unread else page


def is_browser_check(data: bytes) -> bool:
    return bool(_BROWSER_CHECK.search(decode(data)))


def read_post(board: Board, fragment: Fragment, options: Options) -> Post:
    post = try_post(board, fragment, options)
    if isinstance(post, UnreadPost):
        raise UnreadableError(f"post {fragment.id} is malformed: {post.reason}")
    return post


def try_post(board: Board, fragment: Fragment, options: Options) -> Post | UnreadPost:
    try:
        post = board.read(fragment.raw, options)
    except (UnreadableError, *MALFORMED) as error:
        reason = f"it has no {error}" if isinstance(error, KeyError) else str(error)
        if board.strict:
            raise UnreadableError(f"post {fragment.id} is malformed: {reason}") from error
        return UnreadPost(fragment.id, reason)
    spans = post.spans
    if options.trust_rolls:
        spans = rolltext.trusted(spans, options.roll_pattern)
    if options.order_mark:
        spans = marked_as_bold(spans, options.order_mark)
    same = post.id == fragment.id and spans is post.spans
    return post if same else replace(post, id=fragment.id, spans=spans)


def read_posts(page: Page, options: Options) -> list[Post]:
    """Every post, or a refusal."""
    return [read_post(page.board, fragment, options) for fragment in page.fragments]


def read_what_can_be(page: Page, options: Options) -> tuple[Page, list[Post]]:
    """The posts that can be read, and the page with all the others in its `unread`."""
    first_post(page, options)
    tried = [try_post(page.board, fragment, options) for fragment in page.fragments]
    unread = (*page.unread, *(one for one in tried if isinstance(one, UnreadPost)))
    return replace(page, unread=unread), [one for one in tried if isinstance(one, Post)]


def first_post(page: Page, options: Options) -> Post:
    """The first that can be read. A page with none is refused."""
    tried = (try_post(page.board, fragment, options) for fragment in page.fragments)
    readable = next((one for one in tried if isinstance(one, Post)), None)
    return readable or read_post(page.board, page.fragments[0], options)
