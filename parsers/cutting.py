"""Cutting an HTML page into posts by its tags, before any of it is parsed."""

from __future__ import annotations

import re
from dataclasses import dataclass
from functools import cache, cached_property

from parsers.board import SEVERAL_THREADS, Fragment, UnreadableError

_PAGE_END = re.compile("</(?:body|html|main)>")


def tag(names: str, css_class: str | None, *attributes: str) -> str:
    """An opening tag with that class and attributes, in any order. Players cannot type a `<`."""
    wanted = (rf'class="(?:[^"]* )?(?:{css_class})[ "]', *attributes) if css_class else attributes
    lookaheads = "".join(rf"(?=[^<>]*?(?<![\w-]){one})" for one in wanted)
    return rf"<(?P<tag>{names})\b{lookaheads}[^<>]*>"


@cache
def _tags_named(name: str) -> re.Pattern[str]:
    return re.compile(rf"<(/?){name}\b[^<>]*>")


@dataclass(frozen=True)
class Cutter:
    # Text that every page of this kind has; looking for it is quick.
    sign: str
    # A post's opening tag, with its number as the group `id`.
    post_tag: str
    # The opening tag of its message, which is the last thing in it that matters.
    # With none, a post ends where its own element does.
    message_tag: str = ""
    # What the tag of a thread's first post has, and of a deleted one.
    opener: str | None = None
    deleted: str | None = None
    # The sign is in every post's opening tag, so only those tags need a closer look.
    sign_in_tag: bool = False

    # Compiled on first use: a game meets one engine of the many.
    @cached_property
    def post(self) -> re.Pattern[str]:
        return re.compile(self.post_tag)

    @cached_property
    def message(self) -> re.Pattern[str]:
        return re.compile(self.message_tag)

    def cut(self, page: str) -> list[Fragment] | None:
        starts = self._starts(page)
        if not starts:
            return None
        openers = {start["id"] for start in starts if self.opener and self.opener in start[0]}
        if len(openers) > 1:
            raise UnreadableError(SEVERAL_THREADS)
        fragments: dict[int, Fragment] = {}
        ends = [start.start() for start in starts[1:]] + [None]
        for start, limit in zip(starts, ends, strict=True):
            # A browser may have saved a preview of a post beside the post itself.
            if (end := self._end(page, start, limit)) and int(start["id"]) not in fragments:
                gone = bool(self.deleted and self.deleted in start[0])
                number = int(start["id"])
                fragments[number] = Fragment(number, page[start.start() : end], gone)
        return list(fragments.values())

    def _starts(self, page: str) -> list[re.Match[str]]:
        if not self.sign_in_tag:
            return list(self.post.finditer(page)) if self.sign in page else []
        tags = {
            page.rfind("<", 0, sign.start()) for sign in re.finditer(re.escape(self.sign), page)
        }
        return [start for at in sorted(tags) if at >= 0 and (start := self.post.match(page, at))]

    def _end(self, page: str, post: re.Match[str], limit: int | None) -> int | None:
        """Where the post ends, or None if the page was cut off inside it."""
        start = post.end()
        message = self.message.search(page, start, limit or len(page)) if self.message_tag else post
        if message:
            depth, tags = 1, _tags_named(message["tag"])
            for found in tags.finditer(page, message.end(), limit or len(page)):
                depth += -1 if found[1] else 1
                if not depth:
                    return found.end()
        closing = _PAGE_END.search(page, start) if limit is None else None
        return closing.start() if closing else limit

    def number(self, raw: str) -> int:
        start = self.post.match(raw)
        if not start:
            raise UnreadableError("it does not start as a post does")
        return int(start["id"])
