"""What the adapters of forum engines share. An account stands where a trip would."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterable
from datetime import UTC, datetime, timezone
from typing import ClassVar, NamedTuple
from urllib.parse import urljoin

from selectolax.lexbor import LexborHTMLParser, LexborNode

from parsers import forumtext
from parsers.board import Board, Fragment, Options, Page, UnreadableError
from parsers.cutting import Cutter
from parsers.html import Dialect, attribute, parse, text_of
from parsers.markup import BB_SPOILER, Markup
from parsers.post import Post
from parsers.times import is_relative, read_time, stated_zone

NO_DICE = "this forum has no dice of its own; if an add-on rolls, set roll_selector under [board]"
# What only the whole page tells is put after each post, so that the post can be read alone.
_CONTEXT = re.compile(r"<!--zone (?P<zone>\S*) served (?P<served>\S*)-->\Z")


def forum_markup(limit: int, *, spoiler: bool = False) -> Markup:
    """Dice are rolled with a button if at all, so a draft only names them."""
    return Markup(limit, dice="{}d{}", spoiler=BB_SPOILER if spoiler else None)


class AnyForum(Board):
    markup = forum_markup(30_000)
    bump_limit = None
    poll_seconds = 120
    paged = True
    accounts = True
    rolls_seen = False


class Parts(NamedTuple):
    """CSS selectors within a post."""

    author: str
    time: str
    message: str
    # The notice of an edit, each attached file, and what marks a poster who has no account.
    edited: str
    file: str
    guest: str | None = None
    quote: str | None = None


class ForumEngine(AnyForum):
    cutter: ClassVar[Cutter]
    parts: ClassVar[Parts]
    dialect: ClassVar[Dialect]
    # Elements of the page whose address names the thread, and that name in it.
    own_links: ClassVar[str] = "link[rel=canonical]"
    thread_number: ClassVar[re.Pattern[str]]
    # The selector of what a page shows once its thread is locked.
    closed_sign: ClassVar[str | None] = None
    # The link to the "next" or "prev" page.
    page_link: ClassVar[str] = "link[rel={0}], a[rel={0}], a.pageNav-jump--{0}"

    def split(self, text: str, options: Options) -> Page | None:
        fragments = self.cutter.cut(text)
        if fragments is None:
            return None
        document = LexborHTMLParser(text)
        # Only the page's foot, where no player writes, is trusted to name the zone.
        foot = text.rpartition(fragments[-1].raw)[2] if fragments else ""
        zone = stated_zone(text_of(parse(foot)))
        offset = f"{datetime(2000, 1, 1, tzinfo=zone):%z}"
        links = (attribute(node, "href") for node in document.css(self.own_links))
        numbers = filter(None, map(self.thread_number.search, links))
        following, is_later = self.neighbours(document)
        return Page(
            self,
            [self._in_context(one, offset, options) for one in fragments if not one.deleted],
            closed=bool(self.closed_sign and document.css_first(self.closed_sign)),
            thread=next((found[1] for found in numbers), None),
            next_page=link_target(document, following),
            is_later_page=is_later,
        )

    def neighbours(self, document: LexborHTMLParser) -> tuple[LexborNode | None, bool]:
        """The link to the next page, and whether there is a page before this one."""
        following, earlier = (
            document.css_first(self.page_link.format(way)) for way in ("next", "prev")
        )
        return following, bool(earlier)

    def _in_context(self, fragment: Fragment, offset: str, options: Options) -> Fragment:
        root = parse(fragment.raw)
        # A stored copy must not change with every poll, so only "Today" is given its date.
        relative = is_relative(self.time_text(root.css_first(self.parts.time)))
        served = (options.served or datetime.now(UTC)).isoformat("T", "seconds") if relative else ""
        return fragment._replace(
            raw=f"{fragment.raw}<!--zone {offset} served {served}-->",
            edited=bool(root.css_first(self.parts.edited)),
        )

    def read(self, raw: str, options: Options) -> Post:
        root, parts = parse(raw), self.parts
        if not (message := root.css_first(parts.message)):
            raise UnreadableError("it has no message")
        files = len(root.css(parts.file))
        spans = forumtext.read([message], self.dialect, options, parts.quote)
        # A faction's flag is as often shown in the text as attached.
        files = files or len(message.css("img:not(.inlineimg)"))
        # What is left is the forum's own, and cannot have been typed.
        for node in (message, *root.css(".signature, .message-signature")[:1]):
            node.remove()
        if not (author := text_of(root.css_first(parts.author))):
            raise UnreadableError("it has no author")
        return Post(
            id=self.cutter.number(raw),
            time=self._time(root, raw, options),
            name=author,
            trip=None if parts.guest and root.css_first(parts.guest) else author,
            spans=forumtext.joined([spans, *forumtext.attached_rolls(root, options)]),
            files=files,
        )

    def exact_time(self, root: LexborNode) -> datetime | None:
        """The time as the page gives it to scripts, if it does."""
        return None

    def time_text(self, node: LexborNode | None) -> str:
        return text_of(node)

    def _time(self, root: LexborNode, raw: str, options: Options) -> datetime:
        if exact := self.exact_time(root):
            return exact.astimezone(options.timezone)
        context = _CONTEXT.search(raw)
        offset, served = context.groups() if context else ("", "")
        stated = datetime.strptime(offset, "%z").utcoffset() if offset else None
        return read_time(
            self.time_text(root.css_first(self.parts.time)),
            options.timezone if stated is None else timezone(stated),
            day_first=options.day_first,
            now=datetime.fromisoformat(served) if served else None,
        )


def link_target(document: LexborHTMLParser, link: LexborNode | None) -> str | None:
    base, href = attribute(document.css_first("base"), "href"), attribute(link, "href")
    return (urljoin(base, href) if base else href) if href else None


def unix_time(node: LexborNode | None, name: str) -> datetime | None:
    seconds = attribute(node, name)
    return datetime.fromtimestamp(int(seconds), UTC) if seconds else None


def number_by_time(time: datetime) -> int:
    """For a forum that gives posts no numbers. `counted_within_minutes` fills the last digits."""
    return int(f"{time:%y%m%d%H%M}00")


def counted_within_minutes(fragments: Iterable[Fragment]) -> list[Fragment]:
    seen: Counter[int] = Counter()
    counted = []
    for fragment in fragments:
        seen[fragment.id] += 1
        counted.append(fragment._replace(id=fragment.id + seen[fragment.id]))
    return counted
