"""«Тайный бросок: 1d6 погода»: a hidden die for whatever the GM needs one for.

A roll is named by its number alone. So rewording it, or withdrawing it and asking again, gives the
same face, and a roll that the GM did not like leaves a gap that players can see.
"""

from __future__ import annotations

from collections.abc import Iterable

from adjudicator.engine import hidden
from adjudicator.engine.court import Court, Hearing, Question, Refusal
from adjudicator.engine.hidden import HiddenRoll
from adjudicator.engine.messages import Message
from adjudicator.engine.statements import wording
from adjudicator.engine.verdicts import Status
from adjudicator.text.phrases import say

_EVENT = "gm"
_MOST_DICE, _MOST_SIDES = 20, 10**6


def rolled(rolls: Iterable[HiddenRoll]) -> dict[int, list[HiddenRoll]]:
    """The dice of each roll on demand, by its number."""
    found: dict[int, list[HiddenRoll]] = {}
    for roll in rolls:
        event, *numbers = roll.event.split("/")
        if event == _EVENT and numbers and numbers[0].isdecimal():
            found.setdefault(int(numbers[0]), []).append(roll)
    return found


def roll(court: Court, message: Message, hearing: Hearing, rule: str, words: str) -> None:
    thrown = list(wording("dice.shape").finditer(words))
    count, sides = (int(thrown[0]["count"] or 1), int(thrown[0]["sides"])) if thrown else (0, 0)
    if thrown[1:] or not (1 <= count <= _MOST_DICE and 2 <= sides <= _MOST_SIDES):
        raise Question(rule, "hidden.unread", dice=_MOST_DICE, sides=_MOST_SIDES)
    number, dice = len(rolled(court.hidden_rolls)) + 1, f"{count}d{sides}"
    faces = [court.roll(sides, _EVENT, number, at) for at in range(1, count + 1)]
    purpose = " ".join(words.replace(thrown[0][0], " ").split()).strip(" :—–-,.()")
    key = "hidden.rolled_for" if purpose else "hidden.rolled"
    hearing.announce(rule, key, number=number, dice=dice, purpose=purpose)
    # A bundle holds no seed, and must not show faces that were never rolled.
    if court.seed:
        result = court.open(message, hearing.outcome.words, secret=True)
        key = "hidden.sum" if faces[1:] else "hidden.face"
        result.note(rule, key, number=number, faces=faces, total=sum(faces))
        court.journal.set(result.outcome, status=Status.ACCEPTED)


def reveal(court: Court, hearing: Hearing, rule: str, words: str) -> None:
    """In the form that `check-rolls` finds in the thread."""
    made = rolled(court.hidden_rolls)
    wanted = [int(one) for one in wording("dice.number").findall(words)] or list(made)
    if not wanted or not made.keys() >= set(wanted):
        raise Refusal(rule, "hidden.no_roll", numbers=list(made) or say("none"))
    for number in dict.fromkeys(wanted):
        faces = [one.face for one in made[number]]
        proofs = [say("hidden.roll", **one._asdict()) for one in made[number]]
        key = "hidden.revealed" if court.seed else "hidden.seedless"
        hearing.announce(rule, key, number=number, total=sum(faces), proofs=proofs)


def needs_promise(court: Court, keys: Iterable[str]) -> bool:
    """Whether a draft with lines of these keys lacks the seed's hash, though a die was rolled."""
    return bool(rolled(court.hidden_rolls)) and not {hidden.PROMISE, hidden.SEED} & set(keys)
