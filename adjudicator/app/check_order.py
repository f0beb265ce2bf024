"""An order tried on the game as it stands. Nothing is logged."""

from __future__ import annotations

import json
import re
from dataclasses import replace
from datetime import UTC

from adjudicator.app.gm_entries import player_named
from adjudicator.app.session import Session
from adjudicator.engine.record import LoggedPost
from adjudicator.engine.replay import Replay
from adjudicator.errors import CannotRunError
from adjudicator.outputs import explain
from adjudicator.reading.patterns import pattern
from adjudicator.reading.russian import example
from adjudicator.text.phrases import say
from parsers.board import Options, UnreadableError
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
    record = now.record
    by_gm = pattern("gm").fullmatch(name)
    author = "GM" if by_gm else player_named(now, name)
    trip = now.settings.gm[0] if by_gm else now.game.players()[author]
    last = [entry for entry in record.entries if isinstance(entry, LoggedPost)][-1]
    post = replace(
        _post(text, private),
        name=author,
        trip=trip,
        time=max(last.post.time, record.until or last.post.time),
    )
    entry = LoggedPost(_LABEL, session.store.threads()[-1]["number"], post)
    longer = replace(record, entries=[*record.entries, entry])
    tried = Replay(session.rulebook, longer, now.history)
    notes = [say("check.sample_dice")] * bool(post.rolls) + [say("check.not_stored")]
    return [*explain.explain(tried, _LABEL)[1:], *map(tried.catalogue.text, notes)]


def _post(text: str, private: bool) -> Post:
    """A text with no markup is bold throughout. Its dice count up from the middle face."""
    shown = "" if private else text if "[b]" in text else f"[b]{text}[/b]"
    throws = [(int(number), int(sides)) for number, sides in _DICE.findall(shown)]
    faces = [[(sides // 2 + at) % sides + 1 for at in range(number)] for number, sides in throws]
    rolls = [
        {"dice": f"{number}d{sides}", "faces": shows, "total": sum(shows)}
        for (number, sides), shows in zip(throws, faces, strict=True)
    ]
    post = {"id": 1, "time": "2000-01-01T00:00:00Z", "text": shown, "rolls": rolls}
    document = {
        "format": "adjudicator-thread/1",
        "posts": [post | {"private": (private and text) or None}],
    }
    try:
        return read_posts(split_page(json.dumps(document).encode()), Options(UTC))[0]
    except UnreadableError as error:
        raise CannotRunError(f"The order cannot be read as a post: {error}.") from error
