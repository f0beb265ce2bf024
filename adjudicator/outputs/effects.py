"""What a ruling, or its withdrawal, does to the game."""

from __future__ import annotations

from collections.abc import Iterator

from adjudicator.engine import stored
from adjudicator.engine.game import GM
from adjudicator.engine.replay import Replay
from adjudicator.engine.verdicts import Outcome, Step, Verdict
from adjudicator.outputs import changes, state
from adjudicator.text.phrases import Phrase, PostLink, Series, named_posts, say

_MOST_LISTED = 30
# More posts than this with one fate are told in one line.
_MOST_ALIKE = 3


class Effects:
    """`own` is the entry that holds the ruling. Its own verdict is no effect."""

    def __init__(self, before: Replay, after: Replay, own: str) -> None:
        self._before, self._after = before, after
        # A position leaves out what is open in the turn, such as where a raid is aimed.
        self._acted = after.has_acted(own)
        labels = {*_judged_apart(before, after), *_judged_apart(after, before)} - {own}
        pairs = (
            (before.verdicts[label], after.verdicts[label])
            for label in sorted(labels, key=after.ruling_index.places.__getitem__)
            if label in before.verdicts
        )
        self._posts = [(old, new) for old, new in pairs if gist(old) != gist(new)]
        self._values = list(changes.differences(_state(before), _state(after)))
        self._own = own

    def __bool__(self) -> bool:
        return bool(self._posts or self._values or self._acted)

    @property
    def posts(self) -> set[str]:
        """Those whose verdicts change."""
        return {new.label for _, new in self._posts}

    def told(self, *, public: bool = False) -> list[Phrase]:
        """With `public`, only what the thread may know."""
        lines = list(self._verdicts(public))
        if not public or self._after.rulebook.played_in_the_open:
            is_inner = all(one.path.startswith("extra.") for one in self._values)
            news = self._own_news() if self._values and is_inner else []
            lines += news or changes.values(self._values)
            was, now = self._before.game.waiting().who, self._after.game.waiting().who
            lines += [say("effect.waiting", who=say("gm") if now == GM else now)] * (was != now)
        return shortened(lines or (self._own_news() if public else []))

    def _own_news(self) -> list[Phrase]:
        """What the thread is told of the ruling. It says more than the values under `extra`."""
        was, now = (
            [step.phrase for step in one.verdicts[self._own].public().steps if step.news]
            if self._own in one.verdicts
            else []
            for one in (self._before, self._after)
        )
        made, gone = ([one for one in a if one not in b] for a, b in ((now, was), (was, now)))
        return [*made, *(say("effect.withdrawn", text=one) for one in gone)]

    def _verdicts(self, public: bool) -> Iterator[Phrase]:
        alike: dict[str, list[tuple[Verdict, Phrase, Phrase]]] = {}
        for pair in self._posts:
            old, new = (one.public() if public else one for one in pair)
            was, now = _fate(old, self._before), _fate(new, self._after)
            if gist(old) != gist(new):
                alike.setdefault(self._after.catalogue.text([was, now]), []).append((new, was, now))
        for posts in alike.values():
            if posts[_MOST_ALIKE:]:
                links, (_, was, now) = named_posts([one.label for one, _, _ in posts]), posts[0]
                yield say("effect.posts", posts=links, n=len(posts), before=was, after=now)
                continue
            for verdict, was, now in posts:
                post, who = PostLink(verdict.label), verdict.author
                yield say("off_thread.changed", post=post, who=who, before=was, after=now)


def shortened(lines: list[Phrase]) -> list[Phrase]:
    more = say("history.more", n=len(lines) - _MOST_LISTED)
    return [*lines[:_MOST_LISTED], more] if lines[_MOST_LISTED + 1 :] else lines


def gist(verdict: Verdict) -> bytes:
    """All that matters in a verdict. That the GM has ruled on the post does not."""
    remarks = [one for one in (*verdict.remarks, *verdict.afterwards) if one.warning or one.news]
    return stored.encode([[fate_of(one) for one in verdict.outcomes], remarks])


def fate_of(outcome: Outcome) -> bytes:
    asked = outcome.reason, outcome.suggestions, outcome.moot
    return stored.encode([outcome.status, outcome.reading, outcome.steps, *asked])


def _judged_apart(replay: Replay, other: Replay) -> Iterator[str]:
    """The posts of the turns that the two do not share, and those that were edited."""
    for turn in changes.turns_apart(replay, other):
        yield from (one.label for one in replay.history.judged(turn).verdicts)
    yield from (one.label for one in replay.open_verdicts())
    yield from (one.label for one in replay.changed_posts())


def _state(replay: Replay) -> object:
    return stored.as_json(state.position(replay))


def _fate(verdict: Verdict, replay: Replay) -> Phrase:
    ruled = replay.messages[verdict.label].ruled
    if ruled.voided and not ruled.dismissed:
        return say("correction.voided")
    fates = [_order_fate(one) for one in verdict.outcomes] or [say("status.ignored")]
    return say("text", text=Series("; ", fates))


def _order_fate(outcome: Outcome) -> Phrase:
    status = say(f"status.{outcome.status}")
    news: list[Step] = [one for one in outcome.steps if one.news or one.result]
    steps = [outcome.reason] if outcome.reason else news
    details = [one.phrase for one in steps] or list(filter(None, [outcome.reading]))
    return say("effect.fate", status=status, text=details) if details else status
