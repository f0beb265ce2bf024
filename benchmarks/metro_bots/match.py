"""One game, from the call for players to the last turn."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from random import Random
from typing import Any

from adjudicator.core.phrases import Dice, Phrase, Series, say
from adjudicator.core.verdicts import Status, Verdict
from adjudicator.games.metro import founding, geography, laws, raids, slots
from adjudicator.games.metro.battles import Defence
from adjudicator.games.metro.deals import Bargain
from adjudicator.games.metro.game import Metro
from adjudicator.games.metro.orders.blast import BlastStation
from adjudicator.games.metro.orders.tactic import Tactic
from adjudicator.games.metro.position import IDEOLOGIES, Faction, Station
from adjudicator.games.metro.scene import BATTLE
from benchmarks.metro_bots import cast, checks
from benchmarks.metro_bots.foresight import Forecast
from benchmarks.metro_bots.ledger import Ledger
from benchmarks.metro_bots.plans import AIMS
from benchmarks.metro_bots.player import Player
from benchmarks.metro_bots.thread import GM_NAME, GM_TRIP, Thread, Writing, dice_in
from parsers.post import Roll

# A turn that takes this many steps for each faction will never end.
_PATIENCE = 40
_MISHAPS = 0.03


@dataclass(frozen=True)
class Style:
    rules: Mapping[str, Any] = field(default_factory=dict)
    # The shares of slots given to a whim, and of 5d10 and 4d10 throws made into a combination.
    whims: float = 0.15
    luck: float = 0
    # The share of factions that start near another.
    crowding: float = 0.3


FAIR = Style()
# Rich, lucky and crowded, so that rules which a fair game seldom reaches are played often.
LAVISH = Style(
    {
        "start.goods": "30f 30w 30t 4b 3H 12C 2G",
        "income.extra": "3f 3w 3t 1C",
        "roll.d2_success": 1,
        "law.period": 3,
    },
    whims=0.6,
    luck=0.2,
    crowding=1,
)


class Match:
    def __init__(self, seed: int, factions: int, style: Style = FAIR) -> None:
        self.chance, self.style, self.size = Random(seed), style, factions
        self.thread = Thread(Metro.default_start(), style.rules)
        self.position = self.thread.position
        self.players: dict[Faction, Player] = {}
        self.ledger = Ledger()
        self.faults: list[str] = []
        self.saves: list[checks.Save] = []
        self.carried_out: Counter[str] = Counter()
        self.refused: Counter[str] = Counter()

    def play(self, turns: int) -> Match:
        """Ends with the opening that closes turn `turns`."""
        self._post_draft()
        for _ in range(max(self.size - 1, self.position.rules.number("min_factions"))):
            self._found()
        latecomer = self.chance.randint(1, 5)
        while self.position.turn <= turns and self.position.living:
            if self.position.turn == latecomer and len(self.players) < self.size:
                self._found()
            if not self._play_turn():
                self._fault(f"nobody can move: {slots.waiting(self.position)}")
                break
            self.ledger.note(self.position, {f: one.aim for f, one in self.players.items()})
            save = checks.Save.of(self.thread)
            self.saves += [] if save.position["extra"]["open"] else [save]
        return self

    def audit(self) -> list[str]:
        return [*self.faults, *checks.divergences(self.thread, self.saves)]

    def _play_turn(self) -> bool:
        turn = self.position.turn
        for _ in range(_PATIENCE * self.size):
            self._step()
            if self.position.turn != turn or not self.position.living:
                return True
        return False

    def _step(self) -> None:
        position = self.position
        who, what = slots.waiting(position)
        awaited = slots.first_awaited(position) if what == "opening" else position.factions.get(who)
        if not awaited:
            self._referee()
        elif self._happens(_MISHAPS):
            self._post_draft(idle=True)
            self._rule(f"Пропускаю ход: {awaited.name}")
        elif what == "action":
            self._take_slot(self.players[awaited])
        elif what == "opening":
            self._settle_debts(self.players[awaited])
        else:
            self._answer(self.players[awaited])

    def _referee(self) -> None:
        position, raid = self.position, self.position.dialogue
        if isinstance(raid, raids.Raid) and self._happens(0.3):
            cult = raids.cult_entrances(position, raid.victim)
            for way in (cult or raids.entrances(position, raid.victim))[-1:]:
                ruling = "raid.cult_ruling" if cult else "raid.ruling"
                self._rule(say(ruling, entrance=way.told(position)))
                return
        self._post_draft()

    def _take_slot(self, player: Player) -> None:
        for offer in self.position.offers:
            if offer.to is player.faction and self._happens(0.8):
                self._order(player, player.treaty_reply(offer))
        if self._happens(_MISHAPS):
            self._blunder(self.chance.choice([player, self._anyone()]))
        else:
            whim = player.whim(self.carried_out) if self._happens(self.style.whims) else None
            self._order(player, whim or player.planned())
        if not self.position.dialogue and self._happens(0.7):
            self._settle_debts(player)

    def _answer(self, player: Player) -> None:
        fight = self.position.dialogue
        if self._happens(0.3):
            self._post_draft(idle=True)
        if isinstance(fight, Bargain):
            self._order(player, player.reply(fight))
            return
        assert isinstance(fight, Defence | raids.AimedRaid), slots.waiting(self.position)
        attacker = self.players[fight.actor] if fight.actor else None
        if attacker and isinstance(fight, Defence) and self._happens(0.1):
            self._order(attacker, attacker.try_out(Tactic(self.chance.choice(fight.attack.digits))))
            fight = self.position.dialogue
            assert isinstance(fight, Defence)
        self._order(player, player.defence(fight))
        if attacker and isinstance(fight, Defence) and self._happens(0.1):
            self._order(attacker, attacker.first_legal([BlastStation(fight.station)]))

    def _settle_debts(self, player: Player) -> None:
        position = self.position
        for due in position.choices:
            if due.faction is player.faction and due in position.choices:
                self._order(player, player.choice(due))
        if player.faction in laws.awaited(position):
            self._order(player, player.ballot())
        if (ballot := position.ballot) and ballot.text and ballot.effects is None:
            self._rule(f"Закон: {dict(cast.LAWS)[ballot.text]}")

    def _blunder(self, player: Player) -> None:
        """An order that may be illegal, out of turn, or short of a die."""
        forecast = player.blunder()
        verdict = self._post(self._writing(player.faction, forecast.words, forecast.rolls[:1]))
        if bound := self.position.bound:
            rolls = [self._throw(shape) for shape in bound.missing]
            self._post(Writing(bound.faction.name, bound.faction.trip, _dice(rolls), rolls))
        if verdict.status is Status.REJECTED:
            self.refused[forecast.orders[-1].verb] += 1

    def _order(self, player: Player, forecast: Forecast | None) -> None:
        if not forecast:
            return
        writings = [self._writing(player.faction, forecast.words, forecast.rolls)]
        if forecast.allowed:
            writings.append(
                Writing(GM_NAME, GM_TRIP, f"[b]Разрешаю >>{self.thread.next_label}[/b]")
            )
        verdict = self._post(*writings)
        for fault in checks.misreadings(forecast, verdict, self.thread.catalogue):
            self._fault(fault)
        if verdict.status is Status.ACCEPTED:
            self.carried_out.update(order.verb for order in forecast.orders)

    def _found(self) -> None:
        pick, position = self.chance.choice, self.position
        aim = pick([aim for aim in AIMS if aim != "priest" or aim not in self.aims])
        taken = {one.colour for one in position.living}
        form = say(
            "order.found",
            name=pick([name for name in cast.FACTIONS if name not in position.factions]),
            ideology=say(f"ideology.{pick(IDEOLOGIES)}"),
            station=position.told(site := pick(self._sites(aim))),
            colour=pick([name for code, name in cast.colours().items() if code not in taken]),
        )
        text = f"[b]{self.thread.catalogue.text(form)}[/b]\n{pick(cast.STORIES)}"
        self._post(Writing("", f"!Bot{len(self.thread.entries)}", text))
        if faction := position.holder(site):
            self.players[faction] = Player(self.thread, faction, aim, self.chance, self._throw)
        else:
            self._fault(f"{text!r} founds nothing")

    @property
    def aims(self) -> list[str]:
        return [player.aim for player in self.players.values()]

    def _sites(self, aim: str) -> list[Station]:
        position, sites = self.position, founding.sites(self.position)
        anchors = position.special("polis") if aim == "tsar" else []
        if not anchors and self._happens(self.style.crowding):
            anchors = [
                one for faction in position.living for one in position.holdings(faction.name)
            ]
        near = geography.spread(position, anchors, reach=3)
        return [site for site in sites if site in near] or sites

    def _post_draft(self, *, idle: bool = False) -> None:
        """`idle` is a draft made while a player is awaited, which must rule nothing."""
        for part in self.thread.draft():
            rolls = [self._throw(shape, lucky=False) for shape in dice_in(part)]
            verdict = self._post(Writing(GM_NAME, GM_TRIP, part, rolls))
            if verdict.status not in (Status.IGNORED, *[Status.ACCEPTED] * (not idle)):
                self._fault(f"a draft is {verdict.status}: {[o.words for o in verdict.outcomes]}")

    def _rule(self, ruling: str | Phrase) -> None:
        words = self.thread.catalogue.text(ruling)
        verdict = self._post(Writing(GM_NAME, GM_TRIP, f"[b]{words}[/b]"))
        if verdict.status is not Status.ACCEPTED:
            self._fault(f"the ruling {words!r} is {verdict.status}")

    def _writing(self, faction: Faction, words: list[Phrase], rolls: list[Roll]) -> Writing:
        orders = self.thread.catalogue.text(Series(". ", words))
        text = f"{self.chance.choice(cast.STORIES)}\n[b]{orders}[/b] {_dice(rolls)}"
        return Writing(faction.name, faction.trip, text.rstrip(), rolls)

    def _post(self, *writings: Writing) -> Verdict:
        verdict = self.thread.post(*writings)
        for fault in checks.absurdities(self.position):
            self._fault(fault)
        return verdict

    def _throw(self, dice: Dice, *, lucky: bool = True) -> Roll:
        faces = [self.chance.randint(1, dice.sides) for _ in range(dice.number)]
        if lucky and dice.number > 3 and self._happens(self.style.luck):
            run = self.chance.randint(3 if dice == BATTLE else 4, dice.number)
            faces[-run:] = [faces[-1]] * run
        return Roll(dice.number, dice.sides, 0, tuple(faces), sum(faces))

    def _anyone(self) -> Player:
        return self.players[self.chance.choice(self.position.living)]

    def _happens(self, share: float) -> bool:
        return self.chance.random() < share

    def _fault(self, text: str) -> None:
        if not any(fault.endswith(text) for fault in self.faults):
            self.faults.append(f"post {len(self.thread.entries)}: {text}")


def _dice(rolls: Iterable[Roll]) -> str:
    return " ".join(f"##{roll.dice}##" for roll in rolls)
