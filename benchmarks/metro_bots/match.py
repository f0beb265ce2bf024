"""One game, from the call for players to the last turn."""

from __future__ import annotations

from dataclasses import replace
from random import Random

from adjudicator.games.metro.orders.blast import BlastStation
from adjudicator.games.metro.orders.gates import Drown
from adjudicator.games.metro.orders.tactic import Tactic
from adjudicator.games.metro.rules import founding, geography, laws, raids, slots
from adjudicator.games.metro.rules.battles import Defence
from adjudicator.games.metro.rules.deals import Bargain
from adjudicator.games.metro.state.position import IDEOLOGIES, Faction, Station
from adjudicator.text.phrases import say
from benchmarks.metro_bots import cast, checks
from benchmarks.metro_bots.disorder import Disorder
from benchmarks.metro_bots.ledger import Ledger
from benchmarks.metro_bots.plans import AIMS
from benchmarks.metro_bots.player import Player
from benchmarks.metro_bots.scribe import Scribe
from benchmarks.metro_bots.style import FAIR, Style
from benchmarks.metro_bots.thread import Writing

# A turn that takes this many steps for each faction will never end.
_PATIENCE = 40
# The shares of calls that go unanswered, and of those answered first with an unchecked order.
_SILENCE = _BLUNDERS = 0.03


class Match:
    def __init__(self, seed: int, factions: int, style: Style = FAIR) -> None:
        self.seed = seed
        self.chance, self.style, self.size = Random(seed), style, factions
        self.scribe = Scribe(self.chance, style, seed)
        self.thread, self.position = self.scribe.thread, self.scribe.thread.position
        self.players: dict[Faction, Player] = {}
        self.ledger = Ledger()
        self._disorder = Disorder(self.scribe, self.players, self.chance)
        self.saves: list[checks.Save] = []
        self._closes: list[checks.Save] = []
        self._turns = 0

    def play(self, turns: int) -> Match:
        """Ends with the opening that closes turn `turns`."""
        self._turns = turns
        self.scribe.post_draft()
        for _ in range(max(self.size - 1, self.position.rules.number("min_factions"))):
            self._found()
        latecomer = self.chance.randint(1, 5)
        while self.position.turn <= turns and self.position.living:
            if self.position.turn == latecomer and len(self.players) < self.size:
                self._found()
            if not self._play_turn():
                self.scribe.fault(f"nobody can move: {slots.waiting(self.position)}")
                break
            self.ledger.note(self.position, {f: one.aim for f, one in self.players.items()})
            save = checks.Save.of(self.thread)
            self._closes.append(save)
            self.saves += [] if save.position["extra"]["open"] else [save]
        return self

    def audit(self) -> list[str]:
        honest = not self.style.cheating
        found = [*self.scribe.faults, *checks.divergences(self.thread, self.saves, honest=honest)]
        return found if honest else [*found, *self.gains()]

    def gains(self) -> list[str]:
        """Where a game of cheats differs from the honest one with the same first rolls."""
        twin = Match(self.seed, self.size, replace(self.style, honest_twin=True)).play(self._turns)
        return list(checks.gains(self._closes, twin._closes))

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
        if position.turn and self._happens(self.style.disorder):
            self._disorder.strike()
        elif not awaited:
            self._referee()
        elif self._happens(_SILENCE):
            self.scribe.post_draft(idle=True)
            self.scribe.rule(f"Пропускаю ход: {awaited.name}")
        elif position.bound:
            self.scribe.supply_dice(awaited, position.bound.missing)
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
                self.scribe.rule(say(ruling, entrance=way.told(position)))
                return
        self.scribe.post_draft()

    def _take_slot(self, player: Player) -> None:
        for offer in self.position.offers:
            if offer.to is player.faction and self._happens(0.8):
                self.scribe.order(player.faction, player.treaty_reply(offer))
        if self._happens(_BLUNDERS):
            forecast = player.blunder()
            self.scribe.attempt(player.faction, forecast, forecast.rolls[:1])
        else:
            leaking = any(one.leaks for one in self.position.holdings(player.faction.name))
            idle = not leaking and self._happens(self.style.whims)
            whim = player.whim(self.scribe.posted) if idle else None
            self.scribe.order(player.faction, whim or player.planned())
        if not (self.position.dialogue or self.position.bound) and self._happens(0.7):
            self._settle_debts(player)

    def _answer(self, player: Player) -> None:
        fight = self.position.dialogue
        if self._happens(0.3):
            self.scribe.post_draft(idle=True)
        if isinstance(fight, Bargain):
            self.scribe.order(player.faction, player.reply(fight))
            return
        assert isinstance(fight, Defence | raids.AimedRaid), slots.waiting(self.position)
        attacker = self.players[fight.actor] if fight.actor else None
        if attacker and isinstance(fight, Defence) and self._happens(0.1):
            self.scribe.order(
                attacker.faction, attacker.try_out(Tactic(self.chance.choice(fight.attack.digits)))
            )
            fight = self.position.dialogue
            assert isinstance(fight, Defence)
        if self._happens(_BLUNDERS):
            # Whether or not there is any water to let in.
            self.scribe.attempt(player.faction, player.try_out(Drown(None, ())), ())
            return
        self.scribe.order(player.faction, player.defence(fight))
        if attacker and isinstance(fight, Defence) and self._happens(0.1):
            self.scribe.order(attacker.faction, attacker.first_legal([BlastStation(fight.station)]))

    def _settle_debts(self, player: Player) -> None:
        position = self.position
        for due in position.choices:
            if due.faction is player.faction and due in position.choices:
                self.scribe.order(player.faction, player.choice(due))
        if player.faction in laws.awaited(position):
            self.scribe.order(player.faction, player.ballot())
        if (ballot := position.ballot) and ballot.text and ballot.effects is None:
            self.scribe.rule(f"Закон: {dict(cast.LAWS)[ballot.text]}")

    def _found(self) -> None:
        pick, position = self.chance.choice, self.position
        aim = pick([aim for aim in AIMS if aim != "priest" or aim not in self.aims])
        taken = {one.colour for one in position.living}
        name = pick([one for one in cast.FACTIONS if one not in position.factions])
        form = say(
            "order.found",
            name=name,
            ideology=say(f"ideology.{pick(IDEOLOGIES)}"),
            station=position.told(site := pick(self._sites(aim))),
            colour=pick([name for code, name in cast.colours().items() if code not in taken]),
        )
        text = f"[b]{self.thread.catalogue.text(form)}[/b]\n{pick(cast.STORIES)}"
        self.scribe.post(Writing(name, f"!Bot{len(position.factions) + 1}", text, files=1))
        if (faction := position.holder(site)) and faction.name == name:
            self.players[faction] = Player(
                self.thread, faction, aim, self.chance, self.scribe.throw
            )
        else:
            self.scribe.fault(f"{text!r} does not found that faction")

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

    def _happens(self, share: float) -> bool:
        return self.chance.random() < share
