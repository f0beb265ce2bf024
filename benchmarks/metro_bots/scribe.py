"""Writes the bots' and the GM's posts, and checks what each of them does."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Sequence
from random import Random

from adjudicator.engine.verdicts import Status, Verdict
from adjudicator.games.metro.game import Metro
from adjudicator.games.metro.orders.order import Timing
from adjudicator.games.metro.state.context import BATTLE
from adjudicator.games.metro.state.numbers import CHOICES, MetroNumbers
from adjudicator.games.metro.state.position import Faction
from adjudicator.text.phrases import Dice, Phrase, Series
from benchmarks.metro_bots import cast, checks
from benchmarks.metro_bots.cheat import Cheat
from benchmarks.metro_bots.foresight import Forecast
from benchmarks.metro_bots.style import Style
from benchmarks.metro_bots.thread import GM_NAME, GM_TRIP, Thread, Writing, dice_in, thrown
from parsers.post import Roll


class Scribe:
    def __init__(self, chance: Random, style: Style, seed: int = 0) -> None:
        self.chance, self.style = chance, style
        switches = _any_switches(chance) if style.disorder else {}
        self.thread = Thread(Metro.default_start(), {**style.rules, **switches})
        self.cheat = Cheat(self.thread, Random(seed), style.honest_twin)
        self.faults: list[str] = []
        # By verb.
        self.carried_out, self.refused = Counter[str](), Counter[str]()

    @property
    def posted(self) -> Counter[str]:
        return self.carried_out + self.refused

    def order(self, faction: Faction, forecast: Forecast | None) -> None:
        """An order given in its proper time, which must do what was foreseen."""
        if forecast and self._tempts(forecast):
            orders = list(map(self.thread.catalogue.text, forecast.words))
            for writings in self.cheat.posts(faction, orders, forecast.rolls):
                self.post(*writings)
            self.carried_out.update(order.verb for order in forecast.orders)
        elif forecast:
            verdict = self.attempt(faction, forecast, forecast.rolls)
            for fault in checks.misreadings(forecast, verdict, self.thread.catalogue):
                self.fault(fault)

    def _tempts(self, forecast: Forecast) -> bool:
        """A legal action or defence that hangs on dice."""
        if not (self.style.cheating and forecast.rolls) or forecast.halt or forecast.allowed:
            return False
        last = forecast.orders[-1]
        # A blast may be an answer, and posted again it would be the faction's action.
        is_action = last.timing is Timing.ACTION and not self.thread.position.dialogue
        return is_action or last.verb == "defend"

    def attempt(self, faction: Faction, forecast: Forecast, rolls: Sequence[Roll]) -> Verdict:
        orders = self.thread.catalogue.text(Series(". ", forecast.words))
        text = f"{self.chance.choice(cast.STORIES)}\n[b]{orders}[/b] {thrown(rolls)}"
        writings = [Writing(faction.name, faction.trip, text.rstrip(), rolls)]
        if forecast.allowed:
            consent = f"[b]Разрешаю >>{self.thread.next_label}[/b]"
            writings.append(Writing(GM_NAME, GM_TRIP, consent))
        verdict = self.post(*writings)
        if verdict.status is Status.ACCEPTED:
            self.carried_out.update(order.verb for order in forecast.orders)
        elif verdict.status is Status.REJECTED:
            self.refused[forecast.orders[-1].verb] += 1
        return verdict

    def supply_dice(self, faction: Faction, missing: Iterable[Dice]) -> None:
        rolls = [self.throw(shape) for shape in missing]
        self.post(Writing(faction.name, faction.trip, thrown(rolls), rolls))

    def post_draft(self, *, idle: bool = False) -> None:
        """`idle` is a draft made while a player is awaited, which must rule nothing."""
        for part in self.thread.draft():
            verdict = self.speak(part)
            if verdict.status not in (Status.IGNORED, *[Status.ACCEPTED] * (not idle)):
                self.fault(f"a draft is {verdict.status}: {[o.words for o in verdict.outcomes]}")

    def rule(self, ruling: str | Phrase) -> None:
        words = self.thread.catalogue.text(ruling)
        verdict = self.speak(f"[b]{words}[/b]")
        if verdict.status is not Status.ACCEPTED:
            self.fault(f"the ruling {words!r} is {verdict.status}")

    def speak(self, text: str) -> Verdict:
        """As the GM."""
        rolls = [self.throw(shape, lucky=False) for shape in dice_in(text)]
        return self.post(Writing(GM_NAME, GM_TRIP, text, rolls))

    def post(self, *writings: Writing) -> Verdict:
        verdict, position = self.thread.post(*writings), self.thread.position
        found = [*checks.absurdities(position)]
        found += [] if self.style.disorder else checks.broken_rules(position)
        for fault in found:
            self.fault(fault)
        return verdict

    def throw(self, dice: Dice, *, lucky: bool = True) -> Roll:
        faces = [self.chance.randint(1, dice.sides) for _ in range(dice.number)]
        if lucky and dice.number > 3 and self.chance.random() < self.style.luck:
            run = self.chance.randint(3 if dice == BATTLE else 4, dice.number)
            faces[-run:] = [faces[-1]] * run
        return Roll(dice.number, dice.sides, 0, tuple(faces), sum(faces))

    def fault(self, text: str) -> None:
        if not any(fault.endswith(text) for fault in self.faults):
            self.faults.append(f"post {len(self.thread.entries)}: {text}")


def _any_switches(chance: Random) -> dict[str, object]:
    flags = {
        name: (True, False)
        for name, usual in MetroNumbers.usual().items()
        if isinstance(usual, bool)
    }
    return {name: chance.choice(values) for name, values in {**flags, **CHOICES}.items()}
