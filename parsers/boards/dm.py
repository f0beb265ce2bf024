"""A room's posts in dm.am's API. It follows the engine's source; no served reply has been seen."""

from __future__ import annotations

import json
from datetime import UTC, datetime
from typing import Any

from parsers import forumtext, jsontext
from parsers.board import MALFORMED, Fragment, Options, Page, UnreadableError
from parsers.forumboard import AnyForum, counted_within_minutes, number_by_time
from parsers.html import parse
from parsers.post import Post, Roll

_OWN = ("id", "created", "text", "commentary", "masterMessage", "diceRolls")


class DmJson(AnyForum):
    name = "dm-json"
    caveats = (
        "dm.am's API is unverified; make a post with a commentary, a message to the master and a "
        "roll, and see that `posts --json` shows them",
    )

    def split(self, text: str, options: Options) -> Page | None:
        document = jsontext.document(text)
        posts = document.get("resources")
        if not isinstance(posts, list) or not any(map(_is_post, posts)):
            return None
        paging = document.get("paging") or {}
        current, size = paging.get("current", 1), paging.get("size", len(posts))
        more = current < paging.get("pages", 1)
        room = next(filter(_is_post, posts)).get("room") or {}
        return Page(
            self,
            counted_within_minutes(_fragment(post, options) for post in posts),
            thread=str(room["id"]) if "id" in room else None,
            next_page=f"?number={current * size + 1}&size={size}" if more else None,
            is_later_page=current > 1,
        )

    def read(self, raw: str, options: Options) -> Post:
        post = json.loads(raw)
        time, login = _created(post, options), post["author"].strip()
        if not login:
            raise UnreadableError("it has no author")
        text, commentary, private = (
            forumtext.read([parse(post.get(field) or "")])
            for field in ("text", "commentary", "masterMessage")
        )
        rolls = forumtext.as_lines(map(_roll, post.get("diceRolls") or ()))
        return Post(
            id=number_by_time(time),
            time=time,
            name=post["character"].strip() or login,
            trip=login,
            spans=forumtext.joined([text, commentary, *rolls]),
            private=forumtext.unquoted(private),
            files=0,
        )


def _is_post(entry: Any) -> bool:
    return isinstance(entry, dict) and {"id", "author", "created"} <= entry.keys()


def _fragment(post: Any, options: Options) -> Fragment:
    try:
        # The author's rating and the character's sheet change while the post stays the same.
        own = {key: post[key] for key in _OWN if key in post} | {
            "author": (post.get("author") or {}).get("login", ""),
            "character": (post.get("character") or {}).get("name", ""),
        }
        number = number_by_time(_created(post, options))
        return Fragment(number, jsontext.raw(own), key=str(post["id"]))
    except MALFORMED:
        return Fragment(0, "", fault="it has no id or no time")


def _created(post: dict[str, Any], options: Options) -> datetime:
    time = datetime.fromisoformat(post["created"])
    return time.replace(tzinfo=time.tzinfo or UTC).astimezone(options.timezone)


def _roll(entry: dict[str, Any]) -> Roll | None:
    """None for a hidden roll. Dice that have exploded count as so many more dice."""
    faces = tuple(int(result["value"]) for result in entry.get("results") or ())
    bonus = int(entry.get("bonus") or 0)
    number = len(faces) if entry.get("blast") is not None else int(entry["rolls"])
    roll = Roll(number, int(entry["edges"]), bonus, faces, sum(faces) + bonus)
    if faces and not roll.possible:
        raise UnreadableError(f"{roll.dice} cannot give the faces {faces}")
    return roll if faces else None
