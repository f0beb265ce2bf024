"""XenForo 1 and 2, and the dice add-on that quest forums use."""

from __future__ import annotations

import re
from dataclasses import replace
from datetime import datetime

from selectolax.lexbor import LexborNode

from parsers import forumtext
from parsers.board import UnreadableError
from parsers.cutting import Cutter, tag
from parsers.forumboard import ForumEngine, Parts, forum_markup, unix_time
from parsers.html import attribute, text_of
from parsers.post import Roll

_ROOT = re.compile(r"(https?://[^?#]+?/)threads/")
_LATE_DICE = (
    "XenForo's dice are added after a post is made; if a poll comes in between, they count as an "
    "edit, which you may accept"
)
_SIDES = re.compile(r"\bthrew (?:\d+ )?(\d+)-faced")


def _is_roll(node: LexborNode, classes: list[str]) -> bool:
    return "dice_container" in classes or "dice_outer" in classes


def _roll(node: LexborNode) -> Roll:
    """A caption with the thrower's name and his own reason, then a picture of each die."""
    shown = node.css("svg > title") or node.css(".dice_number")
    faces = tuple(int(text_of(face)) for face in shown)
    # A reason can repeat the caption's words, but only after them.
    sides = _SIDES.search(text_of(node))
    total = text_of(node.css_first("[id^=diceLegendTotal]"))
    roll = Roll(len(faces), int(sides[1]) if sides else 0, 0, faces, int(total or sum(faces)))
    if not faces or not roll.possible:
        raise UnreadableError("its dice are in no known form, or do not add up")
    return roll


class _XenForo(ForumEngine):
    markup = forum_markup(10_000, spoiler=True)
    closed_sign = ".threadAlerts .lockedAlert, .blockStatus-message--locked"
    thread_number = re.compile(r"threads/(?:[^/]*\.)?(\d+)")
    dialect = replace(
        forumtext.dialect(
            quote="bbCodeQuote bbCodeBlock--quote",
            spoiler="bbCodeSpoilerText bbCodeSpoiler-content bbCodeInlineSpoiler",
            unseen="attribution type quoteExpand bbCodeSpoilerButton messageTextEndMarker "
            "bbCodeBlock-title bbCodeBlock-expandLink bbCodeSpoiler-button bbCodeBlock--unfurl "
            "js-selectToQuoteEnd",
        ),
        is_roll=_is_roll,
        read_roll=_roll,
    )

    def post_url(self, url: str) -> str | None:
        return f"{found[1]}posts/{{0}}/" if (found := _ROOT.match(url)) else None


class XenForo1(_XenForo):
    name = "xenforo1"
    rolls_seen = True
    cutter = Cutter(
        'id="post-',
        tag("li", "message", r'id="post-(?P<id>\d{1,15})"', "data-author="),
        deleted="message deleted",
    )
    parts = Parts(
        author=".messageUserInfo .username",
        time=".messageMeta .DateTime, .datePermalink .DateTime",
        message=".messageContent .messageText",
        edited=".editDate",
        file=".attachedFiles .attachment",
        guest=".messageUserInfo .username.guest",
    )
    caveats = (
        _LATE_DICE,
        "XenForo 1 shows old times with no zone; set timezone under [board] to the forum's",
    )

    def exact_time(self, root: LexborNode) -> datetime | None:
        return unix_time(root.css_first(self.parts.time), "data-time")

    def time_text(self, node: LexborNode | None) -> str:
        return attribute(node, "title") or text_of(node)


class XenForo2(_XenForo):
    name = "xenforo2"
    caveats = (_LATE_DICE,)
    cutter = Cutter(
        'id="js-post-',
        tag("article|div", "message", r'id="js-post-(?P<id>\d{1,15})"'),
        deleted="message--deleted",
    )
    parts = Parts(
        author=".message-name, .message-articleUserName .username",
        time=".message-attribution time",
        message=".message-body",
        edited=".message-lastEdit",
        file=".message-attachments li",
        guest='.message-name [data-user-id="0"]',
    )

    def exact_time(self, root: LexborNode) -> datetime | None:
        stamp = attribute(root.css_first(self.parts.time), "datetime")
        return datetime.fromisoformat(stamp) if stamp else None
