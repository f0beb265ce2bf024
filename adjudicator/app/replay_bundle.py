"""`replay`: a player's own judging of a bundle, and its comparison with the board."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import islice

from adjudicator import __version__
from adjudicator.app import build_id
from adjudicator.app.bundle import Bundle
from adjudicator.config import rulebooks
from adjudicator.engine import stored
from adjudicator.engine.record import LoggedPost, Route, Settings
from adjudicator.engine.replay import Replay
from adjudicator.errors import CannotRunError
from adjudicator.outputs import changes, evidence
from adjudicator.outputs.evidence import audit
from adjudicator.text.phrases import Phrase, PostLink, say
from parsers.boards import transcript
from parsers.post import Post

_MOST_SHOWN = 20


@dataclass(frozen=True, slots=True)
class Comparison:
    replay: Replay
    # The GM's own choices, and what else the board cannot confirm.
    on_trust: Sequence[Phrase]
    mismatches: Sequence[Phrase]
    # Results that another release judged otherwise, and that release.
    unconfirmed: Sequence[Phrase]
    version: str
    # Posts of the bundle, and how many were compared with the board.
    posts: int
    compared: int

    def lines(self) -> tuple[str, ...]:
        lines = [*self.replay.game.standings()]
        groups = {
            "on_trust": self.on_trust,
            "other_release": self.unconfirmed,
            "mismatches": self.mismatches,
        }
        for heading, group in groups.items():
            if group:
                lines += [say("text", text=""), audit(heading, theirs=self.version)]
                lines += [audit("item", text=item) for item in group]
        lines += [say("text", text=""), audit("compared", posts=self.posts, n=self.compared)]
        verdict = "wrong" if self.mismatches else "unconfirmed" if self.unconfirmed else "right"
        lines.append(audit(verdict, n=len(self.mismatches or self.unconfirmed)))
        return evidence.lines(lines, self.replay.catalogue)


def compare(bundle: Bundle, copies: Sequence[tuple[str, Sequence[Post]]]) -> Comparison:
    """`copies` are the threads as the player has them, each with its source."""
    replay = Replay(rulebooks.find(bundle.rulebook), bundle.record)
    threads: dict[int, list[LoggedPost]] = {}
    for entry in bundle.record.entries:
        if isinstance(entry, LoggedPost) and entry.route is Route.THREAD:
            threads.setdefault(entry.thread, []).append(entry)
    on_trust, mismatches = list(_on_trust(bundle, replay)), list(_misjudged(bundle, replay))
    unconfirmed: list[Phrase] = []
    # Another release may read and price an order otherwise, and the GM is not to blame for that.
    if bundle.build != build_id.digest():
        mismatches, unconfirmed = [], mismatches
    compared: set[str] = set()
    for source, posts in copies:
        logged = _thread_of(source, posts, list(threads.values()))
        mismatches += _misquoted(logged, posts)
        shown, last = {post.id for post in posts}, max(entry.post.id for entry in logged)
        compared |= {entry.label for entry in logged if entry.post.id in shown}
        if later := sum(number > last for number in shown):
            on_trust.append(audit("later", n=later, post=PostLink(str(last))))
    counts = sum(map(len, threads.values())), len(compared)
    return Comparison(replay, on_trust, mismatches, unconfirmed, bundle.version, *counts)


def _on_trust(bundle: Bundle, replay: Replay) -> Iterator[Phrase]:
    record = bundle.record
    if bundle.version != __version__:
        yield audit("release", theirs=bundle.version, ours=__version__)
    if record.start != replay.game.default_start():
        yield audit("own_start")
    if record.start_after:
        yield audit("start_after", post=PostLink(record.start_after))
    if bundle.options.trust_rolls:
        yield audit("trusted_rolls")
    for markup in bundle.options.roll_markup:
        yield audit("roll_markup", markup=markup)
    yield audit("settings", settings=_settings(record.settings))
    after = PostLink("0")
    for entry in record.entries:
        if isinstance(entry, Settings):
            yield audit("new_settings", post=after, settings=_settings(entry))
        elif entry.route is Route.RULING:
            key = "reasoned" if entry.why else "ruling"
            yield audit(key, post=after, text=entry.post.text, why=entry.why)
        else:
            after = PostLink(entry.label)
            if entry.late_after:
                yield audit("late", post=after)
            if entry.deleted or entry.edited:
                yield audit("deleted" if entry.deleted else "edited", post=after)
    for label, words in sorted(record.withdrawn):
        yield audit("withdrawn", post=PostLink(label), text=words)


def _settings(settings: Settings) -> list[object]:
    rules = (f"{name} = {value}" for name, value in settings.rules.items())
    return [audit("gm", trips=list(settings.gm)), *rules]


def _misjudged(bundle: Bundle, replay: Replay) -> Iterator[Phrase]:
    ours = {label: verdict.status.value for label, verdict in replay.verdicts.items()}
    for label in {**ours, **bundle.verdicts}:
        if (theirs := bundle.verdicts.get(label)) != ours.get(label):
            yield audit(
                "verdict",
                post=PostLink(label),
                theirs=changes.shown(theirs),
                ours=changes.shown(ours.get(label)),
            )
    found = changes.differences(bundle.position, stored.as_json(replay.game.position()), "position")
    for path, theirs, today in islice(found, _MOST_SHOWN):
        yield audit("value", path=path, theirs=changes.shown(theirs), ours=changes.shown(today))


def _thread_of(
    source: str, posts: Sequence[Post], threads: Sequence[Sequence[LoggedPost]]
) -> Sequence[LoggedPost]:
    """The thread with most of these posts: two threads may both start at 1."""
    shown = {post.id: _content(post) for post in posts}

    def shared(thread: Sequence[LoggedPost]) -> int:
        return sum(shown.get(one.post.id) == _content(one.edited or one.post) for one in thread)

    best = max(threads, key=shared, default=())
    if not shared(best):
        raise CannotRunError(
            f"{source} has no post in common with the bundle. Give a thread of this game."
        )
    return best


def _misquoted(logged: Sequence[LoggedPost], posts: Sequence[Post]) -> Iterator[Phrase]:
    shown, held = {post.id: post for post in posts}, [entry.post.id for entry in logged]
    # The player's copy may be older or newer than the bundle.
    first, last = min(shown), min(max(shown), max(held))
    if held != sorted(set(held)):
        yield audit("shuffled")
    for number in sorted(shown.keys() - set(held)):
        if number <= max(held):
            yield audit("left_out", post=PostLink(str(number)))
    for entry in logged:
        post, copies = shown.get(entry.post.id), filter(None, (entry.post, entry.edited))
        if post and _content(post) not in map(_content, copies):
            yield audit("altered", post=PostLink(entry.label))
        elif not post and not entry.deleted and first <= entry.post.id <= last:
            yield audit("absent", post=PostLink(entry.label))


def _content(post: Post) -> list[object]:
    """Layouts of one board differ in spacing, and in how they show times and names."""
    written = transcript.entry(post)
    return [post.trip, "".join(written["text"].split()), written["rolls"]]
