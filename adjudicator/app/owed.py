"""What the GM owes his players besides the draft: answers, and private notes that have changed."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from adjudicator.engine import stored
from adjudicator.engine.messages import links, own_words
from adjudicator.engine.record import LoggedPost, Route
from adjudicator.engine.replay import Replay
from adjudicator.engine.verdicts import Verdict
from adjudicator.outputs import strangers
from adjudicator.reading.patterns import pattern
from adjudicator.store.database import Store


class Note(NamedTuple):
    player: str
    text: str

    @property
    def digest(self) -> str:
        return stored.digest(self.text.encode(errors="replace"), 8)


def unanswered(store: Store, replay: Replay) -> Iterator[LoggedPost]:
    """Posts that ask the GM something, until he replies to them or marks them answered."""
    index = replay.ruling_index
    for entry in index.posts_where(_asks_gm):
        if entry.label in index.spoken or entry.deleted:
            continue
        if not store.note(f"answered {entry.label}"):
            ruled_out = replay.messages[entry.label].ruled.voided
            if not (ruled_out or _has_reply(replay, entry)):
                yield entry


def _asks_gm(entry: LoggedPost) -> bool:
    for span in entry.post.spans:
        if "?" in span.text:
            words = own_words(entry.post, bold_only=False)[:4000]
            return "?" in words and bool(pattern("calls_gm").search(words))
    return False


def _has_reply(replay: Replay, entry: LoggedPost) -> bool:
    """A draft links each post that it judges, and that answers nothing."""
    index, verdict = replay.ruling_index, replay.verdicts[entry.label]
    if verdict.outcomes or verdict.remarks:
        return False
    later = (one for one in index.entries[verdict.place :] if isinstance(one, LoggedPost))
    own = (one for one in later if one.label in index.spoken and one.route is Route.THREAD)
    return any(entry.post.id in links(one.post) for one in own)


def unowned(store: Store, replay: Replay) -> list[Verdict]:
    """This turn's orders with no trip, which may be a forgetful player's. A wipe is left out."""

    def is_open(verdict: Verdict) -> bool:
        message = replay.messages[verdict.label]
        if message.post.trip or message.ruled.voided or not verdict.public().outcomes:
            return False
        return not store.note(f"answered {verdict.label}")

    found = [one for one in replay.open_verdicts() if one.by_stranger and is_open(one)]
    crowd = strangers.crowd(replay, found)
    return [one for one in found if one not in crowd and replay.game.players()]


def mark_answered(store: Store, label: str) -> None:
    store.set_note(f"answered {label}", "yes")


def notes(replay: Replay) -> list[Note]:
    """In the game's language, since they are for the players."""
    papers = replay.game.papers(list(replay.verdicts.values()))
    return [
        Note(player, "\n".join(map(replay.catalogue.text, lines)))
        for player, lines in papers.notes.items()
    ]


def unsent(store: Store, replay: Replay) -> list[Note]:
    return [one for one in notes(replay) if store.note(f"sent {one.player}") != one.digest]


def mark_sent(store: Store, player: str, digest: str) -> None:
    """`digest` is that of the text which the GM saw. A note that has changed since stays owed."""
    store.set_note(f"sent {player}", digest)
