"""How 5d10 is read, and the superweapons that its combinations award."""

from __future__ import annotations

from collections import Counter
from itertools import takewhile
from typing import NamedTuple

from adjudicator.games.metro.rules import choices
from adjudicator.games.metro.rules.army import Strength
from adjudicator.games.metro.state.context import MetroContext
from adjudicator.games.metro.state.numbers import MetroNumbers
from adjudicator.games.metro.state.position import Choice, Faction
from adjudicator.text.phrases import Phrase, Series, say

_COMBOS = {2: "double", 3: "triple", 4: "quad", 5: "penta"}
_AWARDS = {
    "triple": ("chemical", "sabotage"),
    "quad": ("shield", "bio"),
    "penta": ("nuke", "submarine"),
}


class Throw(NamedTuple):
    faces: tuple[int, ...]
    digit: int
    combo: str | None

    def faction_score(self, rules: MetroNumbers) -> int:
        return rules.number("roll.faction_combo") if self.combo else self.digit

    def mutant_score(self, rules: MetroNumbers) -> int:
        return rules.number(f"roll.mutant.{self.combo}") if self.combo else self.digit

    def told(self) -> Phrase:
        if not self.faces:
            return say("roll.none")
        worth = say(f"combo.{self.combo}") if self.combo else self.digit
        return say("roll.read", faces=Series(" ", self.faces), worth=worth)


def read(faces: tuple[int, ...], rules: MetroNumbers) -> Throw:
    if not faces:
        return Throw((), 0, None)
    way = rules.choice("roll_reading")
    digits = [int(d) for d in str(sum(faces))] if way == "sum" else [face % 10 for face in faces]
    if way == "anywhere":
        run = max(Counter(digits).values())
    else:
        run = len(list(takewhile(lambda digit: digit == digits[-1], reversed(digits))))
    return Throw(faces, digits[-1], _COMBOS.get(run))


def award(context: MetroContext, faction: Faction, throw: Throw) -> None:
    """Win or lose, once the throw's battle or stalking is settled."""
    if throw.combo in _AWARDS and not faction.out:
        choice = Choice(faction, "super.award", superweapons=_AWARDS[throw.combo])
        context.set(context.position, choices=(*context.position.choices, choice))
        options = choices.options(choice)
        context.announce("super.award", "super.won", who=faction.name, options=options)


def with_roll(
    context: MetroContext, force: Strength, faces: tuple[int, ...]
) -> tuple[Strength, Throw]:
    """A faction's force with its battle roll added."""
    throw = read(faces, context.rules)
    score = throw.faction_score(context.rules)
    context.note("combat.roll", "roll.battle", throw=throw.told(), score=score)
    return force.plus(roll=score), throw
