"""Plays a thread in its plain wordings, and stops before each post to look at its own words."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cache
from importlib.metadata import entry_points
from typing import Any

from adjudicator.engine.messages import Message, links, own_words
from adjudicator.engine.record import LoggedPost, Record, Settings
from adjudicator.engine.replay import Replay
from adjudicator.kit import parts, prose
from adjudicator.kit.judge import Judge
from adjudicator.kit.rewording import Study
from parsers.post import Post
from training.corpus import GM_TRIP, RETOLD, UNCLEAR, Thread


@dataclass(frozen=True)
class Pair:
    """One part of a post, with its twin."""

    study: Study
    twin: str
    # The twin as a whole message, and whether it stands for a question.
    plain: Message
    unclear: bool
    # The grammar would be left to read it alone.
    is_plain: bool
    # Its thread's, unless it is one of many that stand in the same post's place.
    source: str


def play(thread: Thread, look: Callable[[Pair], None]) -> None:
    rulebook = rulebook_of(thread)
    worded = thread.posts(plain=False)

    def hear(game: Any, message: Message) -> None:
        number = int(message.label)
        entry, judge = thread.entries[number - 1], game.judge
        if "plain" in entry and message.ruled.reading is None:
            own = _in_other_words(message, worded[number - 1])
            _look_at(judge, own, message, look, thread.source, unclear=entry["plain"] == UNCLEAR)
        if others := thread.retold.get(number):
            both = (thread.posts(plain=plain, entries=others) for plain in (False, True))
            for other, post, twin in zip(others, *both, strict=True):
                own, plain = _in_other_words(message, post), _in_other_words(message, twin)
                unclear = UNCLEAR in (other["plain"], other.get("plain_private"))
                _look_at(judge, own, plain, look, other.get("source", RETOLD), unclear=unclear)
        model, judge.reader.model = judge.reader.model, None
        rulebook.hear(game, message)
        judge.reader.model = model

    entries = [LoggedPost(str(post.id), 1, post) for post in thread.posts(plain=True)]
    start = rulebook.default_start() if thread.start is None else thread.start
    watched = type(rulebook.__name__, (rulebook,), {"hear": hear})
    Replay(watched, Record(start, Settings((GM_TRIP,), {}), entries))


def rulebook_of(thread: Thread) -> Any:
    return _rulebook(thread.rulebook)


@cache
def _rulebook(name: str) -> Any:
    return entry_points(group="adjudicator.games")[name].load()


def _in_other_words(message: Message, post: Post) -> Message:
    post = replace(post, id=message.post.id, time=message.post.time)
    linked = tuple(str(n) if 0 < n < post.id else None for n in sorted(links(post)))
    return replace(message, post=post, words=own_words(post, bold_only=True), links=linked)


def _look_at(
    judge: Judge[Any, Any],
    own: Message,
    plain: Message,
    look: Callable[[Pair], None],
    source: str,
    *,
    unclear: bool,
) -> None:
    twins, is_plain = parts.texts(plain), prose.is_plain(judge, own)
    settled = [""] * len(twins)
    for study in prose.studies(judge, own, settled):
        look(Pair(study, twins[study.part], plain, unclear, is_plain, source))
        settled[study.part] = twins[study.part]
