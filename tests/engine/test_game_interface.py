"""A game with timers, secrets and a rule that changes fits the core as it stands."""

from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from functools import partial

from adjudicator.engine import drafts
from adjudicator.engine.court import Refusal
from adjudicator.engine.drafts import Draft, Section
from adjudicator.engine.game import Game, Waiting
from adjudicator.engine.replay import Replay
from adjudicator.text.phrases import Catalogue
from tests.support.play import EPOCH, Table


@dataclass(frozen=True)
class Sale:
    ends: datetime
    least: int = 1
    best: tuple = (0, None)
    winner: str | None = None


class Auction(Game):
    """Sealed bids for an hour. The GM may change the least bid."""

    gm_rule = "gm"
    skip = rebind = adjust = amend = default_start = standings = recap = book = None

    def __init__(self, court, start, rules):
        self.court, self.cast, self.sale = court, start["players"], Sale(EPOCH + timedelta(hours=1))

    @classmethod
    def catalogue(cls):
        return Catalogue()

    def players(self):
        return {name: player["trip"] for name, player in self.cast.items()}

    def advance(self, time):
        if time >= self.sale.ends:
            self.court.journal.set(self.sale, winner=self.sale.best[1])

    def hear(self, message):
        if bid := message.post.private:
            hearing = self.court.open(message, bid, secret=True)
            hearing.decide(partial(self.bid, hearing, int(bid), message.player))

    def bid(self, hearing, amount, player):
        hearing.journal.set(self.sale, best=max(self.sale.best, (amount, player)))
        hearing.announce("bid", "text", text=amount)
        if amount < self.sale.least or self.sale.winner:
            raise Refusal("least", "text", text=amount)

    def rule(self, message, words):
        self.court.journal.set(self.sale, least=int(words))

    def position(self):
        return {"winner": self.sale.winner, "best": self.sale.best[0]}

    def waiting(self):
        return Waiting("GM", "nothing")

    def draft(self, verdicts):
        lines = drafts.results(verdicts, once=False) + drafts.objections(verdicts)
        return Draft([Section(None, lines)])


def auction():
    players = {"Ая": {"trip": "!a"}, "Бор": {"trip": "!b"}}
    table = Table(start={"players": players}, rulebook=Auction)
    return table.post("Ая", "", private="771").order("GM", "900").post("Бор", "", private="882")


def test_a_changed_rule_acts_from_then_on_and_a_refusal_is_undone():
    table = auction()
    assert (table.status(1), table.status(3), table["best"]) == ("accepted", "rejected", 771)


def test_timers_run_on_post_times_and_up_to_the_records_end():
    table = auction()
    assert table["winner"] is None
    later = replace(table.record(), until=EPOCH + timedelta(hours=2))
    assert Replay(Auction, later).game.position()["winner"] == "Ая"
    assert table.post("Бор", "тишина", minute=60)["winner"] == "Ая"


def test_secret_orders_stay_out_of_public_outputs():
    table = auction()
    assert (table.draft(), table.findings()) == ("", [])
    assert table.findings(private=True) == [("rejected", "3")]


def test_a_game_whose_position_leaves_something_out_is_replayed_whole():
    class Forgetful(Auction):
        heard = 0

        def hear(self, message):
            self.court.journal.set(self, heard=self.heard + 1)

    table = auction().post("GM", "Так.")
    first = Replay(Forgetful, table.record())
    assert Replay(Forgetful, table.record(), first.history).game.heard == 2
