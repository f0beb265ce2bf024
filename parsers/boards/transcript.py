"""The board-neutral thread: a source like any other, and what `posts --json` prints."""

from __future__ import annotations

import json
import re
from collections.abc import Iterable
from datetime import datetime
from typing import Any

from parsers import bbcode, jsontext
from parsers.board import Board, Fragment, Options, Page, UnreadableError, UnreadPost
from parsers.markup import BB_SPOILER, Markup
from parsers.post import QUOTE, Post, Roll

FORMAT = "adjudicator-thread/1"
_DICE = re.compile(r"([0-9]{1,6})d([0-9]{1,9})([+-][0-9]{1,9})?")


class Transcript(Board):
    name = "transcript"
    markup = Markup(limit=15_000, spoiler=BB_SPOILER)
    bump_limit = None
    live = False
    strict = True

    def split(self, text: str, options: Options) -> Page | None:
        document = jsontext.document(text)
        declared = str(document.get("format", ""))
        if not declared.startswith("adjudicator-thread/"):
            return None
        if declared != FORMAT:
            raise UnreadableError(f"its format is {declared}, and this release reads {FORMAT}")
        posts = _field(document, "posts", list)
        for place, post in enumerate(posts, 1):
            if not isinstance(post, dict) or type(post.get("id")) is not int:
                raise UnreadableError(f'entry {place} of "posts" has no whole number as "id"')
        return Page(self, [Fragment(post["id"], jsontext.raw(post)) for post in posts])

    def read(self, raw: str, options: Options) -> Post:
        post = json.loads(raw)
        time = datetime.fromisoformat(_field(post, "time", str))
        return Post(
            id=post["id"],
            time=time if time.tzinfo else time.replace(tzinfo=options.timezone),
            name=_field(post, "name", str),
            trip=_field(post, "trip", str) or None,
            spans=bbcode.read(
                _field(post, "text", str), [_roll(roll) for roll in _field(post, "rolls", list)]
            ),
            private=_field(post, "private", str) or None,
            files=_field(post, "files", int),
        )


def _field(holder: dict[str, Any], key: str, kind: type) -> Any:
    value = holder.get(key)
    if value is not None and not isinstance(value, kind):
        raise UnreadableError(f'"{key}" must be of type {kind.__name__}, not {value!r:.40}')
    return kind() if value is None else value


def _roll(entry: Any) -> Roll:
    shape = _DICE.fullmatch(_field(entry, "dice", str)) if isinstance(entry, dict) else None
    if not shape:
        raise UnreadableError(f'a roll needs "dice" such as "5d10", not {entry!r:.60}')
    number, sides, modifier = (int(part or 0) for part in shape.groups())
    faces = None if entry.get("faces") is None else tuple(_field(entry, "faces", list))
    total = entry.get("total", sum(faces or ()) + modifier)
    roll = Roll(number, sides, modifier, faces, total)
    if not all(type(value) is int for value in (total, *(faces or ()))) or not roll.possible:
        raise UnreadableError(f"{roll.dice} cannot give faces {faces} and total {total}")
    return roll


def entry(post: Post) -> dict[str, Any]:
    """A post as the transcript holds it."""
    return {
        "id": post.id,
        "time": post.time.isoformat(),
        "name": post.name,
        "trip": post.trip,
        "text": bbcode.write(post.spans),
        "rolls": [
            {
                "dice": roll.dice,
                "faces": None if roll.faces is None else list(roll.faces),
                "total": roll.total,
                "quoted": bool(style & QUOTE),
            }
            for _, style, roll in post.spans
            if roll
        ],
        "private": post.private,
        "files": post.files,
    }


def write(posts: Iterable[Post], unread: Iterable[UnreadPost] = ()) -> dict[str, Any]:
    entries = [
        entry(post) | {"bold": post.bold, "imitated_roll": bool(post.imitated_roll)}
        for post in posts
    ]
    faults = [one._asdict() for one in unread]
    return {"format": FORMAT, "posts": entries} | ({"unreadable": faults} if faults else {})
