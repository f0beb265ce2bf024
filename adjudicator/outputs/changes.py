"""What differs between two judgings of one game."""

from __future__ import annotations

import json
from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

from adjudicator.engine import results, stored
from adjudicator.engine.history import ClosedTurn
from adjudicator.engine.replay import Replay
from adjudicator.engine.verdicts import Verdict
from adjudicator.text.phrases import Phrase, PostLink, Series, say


class Difference(NamedTuple):
    path: str
    before: Any
    after: Any


def differences(before: Any, after: Any, path: str = "") -> Iterator[Difference]:
    """A key that only one side has is no difference while it is empty. Lists have no order."""
    if isinstance(before, dict) and isinstance(after, dict):
        for key in {**after, **before}:
            yield from differences(before.get(key), after.get(key), f"{path}.{key}".lstrip("."))
    elif before != after and (before or after):
        are_lists = isinstance(before, list) and isinstance(after, list)
        if not (are_lists and sorted(map(str, before)) == sorted(map(str, after))):
            yield Difference(path, before, after)


def shown(value: object) -> str:
    return json.dumps(value, ensure_ascii=False)[:80]


def turns_apart(replay: Replay, other: Replay) -> list[ClosedTurn]:
    """The closed turns of `replay` that `other` lacks."""
    if replay.turns == other.turns:
        return []
    shared = {turn.key for turn in other.turns}
    return [turn for turn in replay.turns if turn.key not in shared]


def in_closed_turns(before: Replay, after: Replay) -> list[Phrase]:
    """The posts and values of `before`'s closed turns that `after` judges otherwise."""
    replaced = [one for one in turns_apart(before, after) if one.number is not None]
    verdicts = (one for turn in replaced for one in before.history.judged(turn).verdicts)
    found = list(_posts(before, after, dict.fromkeys(one.label for one in verdicts)))
    for turn in replaced:
        if (differing := at_close(before, after, turn)) != []:
            found.append(say("off_thread.moved", turn=turn.number))
            return [*found, *values(differing or ())]
    return found


def in_whole_game(before: Replay, after: Replay) -> list[Phrase]:
    """The posts that `after` judges otherwise, and the values of the present position."""
    now = (stored.as_json(replay.game.position()) for replay in (before, after))
    return [*_posts(before, after, before.verdicts), *values(differences(*now))]


def at_close(before: Replay, after: Replay, turn: ClosedTurn) -> list[Difference] | None:
    """How the position differs at the close of that turn. None if `after` has no such close."""
    twin = next((one for one in after.turns if one.closed_by == turn.closed_by), None)
    if not twin:
        return None
    was, now = before.history.checkpoint(turn), after.history.checkpoint(twin)
    return list(differences(was.position, now.position))


def _posts(before: Replay, after: Replay, labels: Iterable[str]) -> Iterator[Phrase]:
    for label in labels:
        old, new = before.verdicts[label], after.verdicts.get(label)
        if new:
            was, becomes = say(f"status.{old.status}"), say(f"status.{new.status}")
            if new.status is old.status:
                was, becomes = _results(old), _results(new)
            if before.catalogue.text(was) != after.catalogue.text(becomes):
                post = PostLink(label)
                yield say(
                    "off_thread.changed", post=post, who=old.author, before=was, after=becomes
                )


def _results(verdict: Verdict) -> Phrase:
    told = [fact.phrase for fact in results.of_post(verdict)]
    return say("text", text=Series("; ", told)) if told else say(f"status.{verdict.status}")


def values(differing: Iterable[Difference]) -> list[Phrase]:
    """What is under `extra` means little to a GM, and is shown only when nothing else differs."""
    every = list(differing)
    found = [one for one in every if not one.path.startswith("extra.")] or every
    return [
        say("history.value", path=path, before=shown(before), after=shown(after))
        for path, before, after in found
    ]
