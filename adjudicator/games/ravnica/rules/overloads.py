"""Whether an overloaded device explodes: by a hidden die, unless the GM rules on that post."""

from __future__ import annotations

import re

from adjudicator.engine.record import post_number
from adjudicator.games.ravnica.state.context import RavnicaDecree, RavnicaMove
from adjudicator.kit.turnless import decrees
from adjudicator.kit.turnless.reader import vocabulary
from adjudicator.reading.patterns import pattern
from adjudicator.text.phrases import say

# Here a link's letter counts only in lower case.
_POST = re.compile(pattern("link").pattern)


def explodes(move: RavnicaMove) -> bool:
    actor, court = move.actor, move.court
    move.set(actor, overloads=actor.overloads + 1)
    face = court.roll(move.numbers["explode_die"], "overload", actor.name, actor.overloads)
    move.whisper((), "device.overload", say("secret.die", face=face))
    result: bool = face <= move.numbers["explode_at_most"]
    court.awaits_gm = True
    for later in court.later_statements(move.message.place):
        if _names(later.words, move.label) and (ruled := _ruled(later.words)) is not None:
            result = ruled
            move.whisper((), "gm", say("live.adjusted", words=later.words.rstrip(".")))
    return result


def judge(decree: RavnicaDecree) -> None:
    """The ruling has already acted at its post. This only checks that there was such a post."""
    decrees.keep_secret(decree)
    words, verdicts = decree.deed.words, decree.court.verdicts
    named = (verdicts[label] for label in verdicts if _names(words, label))
    overloaded = any(step.rule == "device.overload" for one in named for step in one.steps)
    if not overloaded or _ruled(words) is None:
        raise decrees.garbled(decree)


def is_ruling(words: str) -> bool:
    return bool(_POST.search(words)) and _ruled(words) is not None


def _names(words: str, label: str) -> bool:
    link = _POST.search(words)
    return bool(link and post_number(label) == "m" * bool(link[1]) + link[2])


def _ruled(words: str) -> bool | None:
    first, *terms = vocabulary("adjudicator.games.ravnica", "rulings.ru.toml").read(words)
    results = [result for term in terms for result in term.values("blast")]
    is_clear = len(results) == 1 and not any(term.means("negation") for term in terms)
    return results == ["yes"] if is_clear and first.means("decree", "overload") else None
