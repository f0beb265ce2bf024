"""An order tried on the game as it stands. Nothing is logged."""

from __future__ import annotations

import json
import re
from collections.abc import Mapping
from dataclasses import replace
from datetime import UTC

from adjudicator.app.player_names import player_named
from adjudicator.app.session import Session
from adjudicator.engine.record import LoggedPost
from adjudicator.engine.replay import Replay
from adjudicator.errors import CannotRunError
from adjudicator.outputs import explain
from adjudicator.reading.patterns import pattern
from adjudicator.reading.russian import example
from adjudicator.store.history import StoredHistory
from adjudicator.text.phrases import say
from parsers.board import Options, UnreadableError
from parsers.boards import transcript
from parsers.post import Post
from parsers.sources import read_posts, split_page

_LABEL = "check"
_DICE = re.compile(r"(?<!\\)##([1-9][0-9]?)d([1-9][0-9]{0,3})##")


def check(session: Session, text: str, name: str, *, private: bool = False) -> list[str]:
    if not text.strip():
        raise CannotRunError(
            f'The order is empty. Give it in quotes: check "{example("order")}" --as NAME.'
        )
    now = session.replay()
    by_gm = pattern("gm").fullmatch(name)
    author = "GM" if by_gm else player_named(now, name)
    trip = now.settings.gm[0] if by_gm else now.game.players()[author]
    shown = "" if private else text if "[b]" in text else f"[b]{text}[/b]"
    post = replace(sample_post(shown, text if private else None), name=author, trip=trip)
    tried = with_posts(session, now, {_LABEL: post})
    notes = [say("check.sample_dice")] * bool(post.rolls) + [say("check.not_stored")]
    return [*explain.explain(tried, _LABEL)[1:], *map(tried.catalogue.text, notes)]


def with_posts(session: Session, now: Replay, posts: Mapping[str, Post]) -> Replay:
    """The game as it would be if these came next, by label. `now` is left as it is."""
    record, thread = now.record, session.store.threads()[-1]["number"]
    last = next(one for one in record.entries[::-1] if isinstance(one, LoggedPost)).post.time
    time = max(last, session.clock or last)
    added = [LoggedPost(label, thread, replace(one, time=time)) for label, one in posts.items()]
    longer = replace(record, entries=[*record.entries, *added])
    return Replay(session.rulebook, longer, StoredHistory(session.store))


def sample_post(shown: str, private: str | None = None) -> Post:
    """From a transcript's markup. Its dice count up from the middle face."""
    throws = [(int(number), int(sides)) for number, sides in _DICE.findall(shown)]
    faces = [[(sides // 2 + at) % sides + 1 for at in range(number)] for number, sides in throws]
    rolls = [
        {"dice": f"{number}d{sides}", "faces": shows, "total": sum(shows)}
        for (number, sides), shows in zip(throws, faces, strict=True)
    ]
    post = {"id": 1, "time": "2000-01-01T00:00:00Z", "text": shown, "rolls": rolls}
    document = {
        "format": transcript.FORMAT,
        "posts": [post | {"private": private}],
    }
    try:
        return read_posts(split_page(json.dumps(document).encode()), Options(UTC))[0]
    except UnreadableError as error:
        raise CannotRunError(f"The order cannot be read as a post: {error}.") from error
