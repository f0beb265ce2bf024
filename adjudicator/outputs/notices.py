"""How a draft announces a change of `gm` or `[rules]`."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import pairwise

from adjudicator.engine.drafts import Line
from adjudicator.engine.replay import Replay
from adjudicator.text.phrases import say


def of_settings(replay: Replay) -> Iterator[tuple[Line, list[Line]]]:
    """Each change by its setting's name, as an earlier release may have told it, and in words.
    The changes are numbered, so that a value that comes back is announced again.
    """
    changes = [one for _, one in replay.ruling_index.changes]
    when = say("notice.next_turn" if replay.rulebook.has_turns else "notice.now")
    for number, (old, new) in enumerate(pairwise([replay.record.settings, *changes])):
        notices = [[say("notice.gm", trips=list(new.gm))]] if new.gm != old.gm else []
        for name in sorted({*old.rules, *new.rules}):
            if old.rules.get(name) != new.rules.get(name):
                key = "notice.rule" if name in new.rules else "notice.default"
                named = say(key, when=when, name=name, value=str(new.rules.get(name)))
                worded = replay.rulebook.setting_in_words(name, new.rules)
                notices.append([named, *(say("notice.worded", when=when, text=t) for t in worded)])
        change = [replay.history.origin, number]
        for notice in notices:
            first, *rest = (Line(say("text", text=one, change=change), once=True) for one in notice)
            yield first, rest or [first]
