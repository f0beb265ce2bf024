"""How a board wants a post typed."""

from __future__ import annotations

import re
from dataclasses import dataclass, replace

INVISIBLE = re.compile(
    "[\x00-\x08\x0b-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069\ud800-\udfff]"
)
# Boards have no escape character, so whatever one might act on becomes a harmless look-alike.
_LOOK_ALIKES = str.maketrans("*[]`><\n\t", "∗⟦⟧ʼ›‹  ")
_DOUBLED = re.compile(r"([#%~_'=|/])\1+")
_BANG_DICE = re.compile(r"!(?=\d*d\d)", re.IGNORECASE)
_LINK = re.compile(">>[0-9]")
_FORUM_LINK = re.compile(r"\[url=[^\]\s]*\](>>[0-9]+)\[/url\]")
BB_SPOILER = "[spoiler]{}[/spoiler]"


def without_addresses(text: str) -> str:
    """A draft's text with each link as its reader sees it."""
    return _FORUM_LINK.sub(r"\1", text)


def printable(text: str) -> str:
    """Text with nothing that a terminal would act on."""
    return INVISIBLE.sub("\ufffd", text)


@dataclass(frozen=True, slots=True)
class Markup:
    limit: int
    limit_in_bytes: bool = False
    bold: str = "[b]{}[/b]"
    dice: str = "##{}d{}##"
    # What starts a line that counts as bold, where the GM has set one.
    mark: str | None = None
    # What starts a line that the referee must not read, where plain text would count.
    unread: str = ""
    # On a forum, where >>12 links nothing by itself: the address of post `{0}`.
    post_url: str | None = None
    # None where the board has no spoiler, or has one only on some of its sections.
    spoiler: str | None = None

    def link(self, number: str) -> str:
        if not self.post_url:
            return f">>{number}"
        return f"[url={self.post_url.replace('{0}', number)}]>>{number}[/url]"

    def marking(self, mark: str | None) -> Markup:
        if not mark:
            return self
        return replace(self, mark=mark, bold=mark.replace("{", "{{").replace("}", "}}") + " {}")

    def length(self, text: str) -> int:
        """The length as the board counts it: a browser sends each line break as CR LF."""
        return len(text.encode() if self.limit_in_bytes else text) + text.count("\n")

    def plain(self, text: str) -> str:
        """Text that the board will show as text, whoever wrote it."""
        text = printable(text).translate(_LOOK_ALIKES)
        return _BANG_DICE.sub("ǃ", _DOUBLED.sub(lambda run: " ".join(run[0]), text))

    def inert(self, row: str) -> str:
        """A whole line of a post that orders nothing, whatever it begins with."""
        row = self.unread + row if row else row
        start = row.lstrip().casefold()
        if self.mark and start.startswith(self.mark.casefold()) and not _LINK.match(row):
            return ("·" if self.mark[0] != "·" else "•") + row
        return row
