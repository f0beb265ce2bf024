"""A faction's card, and a station's details."""

from __future__ import annotations

from collections.abc import Iterable, Iterator

from adjudicator.engine.cards import Card, OfferedOrder, Place, Posting
from adjudicator.engine.game import Game
from adjudicator.games.metro.judge import MetroJudge
from adjudicator.games.metro.orders import gather
from adjudicator.games.metro.output import summary
from adjudicator.games.metro.output.candidates import Candidates
from adjudicator.games.metro.rules import choices, laws, slots, turns, vehicles
from adjudicator.games.metro.rules.house import MetroWorld
from adjudicator.games.metro.state import goods
from adjudicator.games.metro.state.context import MetroContext
from adjudicator.games.metro.state.position import GATES, Faction, Position, Station
from adjudicator.kit.house import offers, standings
from adjudicator.kit.legal_orders import Candidate, Tryout
from adjudicator.text.phrases import Phrase, PostLink, Series, say


def card(game: Game, judge: MetroJudge, faction: Faction, posting: Posting) -> Card:
    context, position = MetroContext.of(judge.court, judge.position), judge.position
    tryout = Tryout(game, judge, faction.name, posting)
    is_busy = position.dialogue or position.bound
    is_up = bool(position.turn) and slots.is_up(position, faction) and not is_busy
    candidates = Candidates(position, faction)
    orders = _legal(tryout, context, faction, candidates.answers())
    if laws.proposer(position) is faction and not position.ballot:
        pattern = Candidate(say("cards.group.answers"), say("cards.pattern.law"), untried=True)
        orders[:0] = tryout.legal([pattern])
    with context.journal.undone():
        if not is_up:
            _open_slot(context, faction)
        in_slot = _legal(tryout, context, faction, _in_slot(context, faction))
    orders += [one._replace(later=not is_up) for one in in_slot]
    orders += _legal(tryout, context, faction, candidates.offers())
    own = position.holdings(faction.name)
    return Card([*_lines(context, faction)], orders, [one.id for one in own])


def _open_slot(context: MetroContext, faction: Faction) -> None:
    """As if the queue had come to him and nothing else had happened."""
    position = context.position
    context.set(position, dialogue=None, bound=None, held=(), unrolled={}, doubted={}, unread={})
    if not position.turn or faction.name not in position.open_slots:
        turns.advance(context)
    done = {name: how for name, how in position.done.items() if name != faction.name}
    context.set(position, early=(*position.early, faction.name), done=done)


def _in_slot(context: MetroContext, faction: Faction) -> Iterator[Candidate]:
    own = [one.id for one in context.position.holdings(faction.name)]
    yield from offers.candidates(MetroWorld(context), own)
    yield from Candidates(context.position, faction).in_slot()


def _legal(
    tryout: Tryout, context: MetroContext, faction: Faction, candidates: Iterable[Candidate]
) -> list[OfferedOrder]:
    world, position, name = MetroWorld(context), context.position, faction.name
    entered, held = len(position.ledger.get(name, ())), offers.holdings(world, name)

    def price(by_luck: bool) -> list[Phrase]:
        """What luck may bring is left out."""
        changes = [one.change for one in position.ledger.get(name, ())[entered:]]
        if by_luck:
            changes = [{kind: n for kind, n in one.items() if n < 0} for one in changes]
        told = goods.signed(total) if (total := goods.total(changes)) else []
        return [*told, *offers.changes(held, offers.holdings(world, name), losses_only=by_luck)]

    return tryout.legal([one._replace(price=price) for one in candidates])


def _lines(context: MetroContext, faction: Faction) -> Iterator[Phrase]:
    position = context.position
    yield summary.awaited(position)
    yield summary.standings(position)[position.living.index(faction)]
    yield from standings.held(MetroWorld(context), only=faction.name)
    for station in position.holdings(faction.name):
        details = Series(" ", list(_details(position, station)))
        yield say("cards.station", name=position.told(station), details=details)
    for choice in (one for one in position.choices if one.faction is faction):
        yield say("cards.choice", options=choices.options(choice))
    if (bound := position.bound) and bound.faction is faction:
        post = PostLink(bound.message.label)
        yield say("cards.owed_dice", post=post, dice=list(map(str, bound.missing)))


def place(position: Position, station: Station) -> Place:
    if holder := position.holder(station):
        key = "cards.capital" if holder.capital == station.id else "cards.held"
        owner = [say(key, who=holder.name)]
    else:
        owner = [say("cards.neutral", owner=say(f"owner.{one}")) for one in [station.owner] if one]
    return Place(position.told(station), [*owner, *_details(position, station)])


def _details(position: Position, station: Station) -> Iterator[Phrase]:
    yields = {kind: gather.output(position.rules, station, kind) for kind in goods.RESOURCES}
    gates = [
        say("cards.gate", mouths=list(map(position.told_mouth, mouths)), state=say(f"gate.{state}"))
        for state in GATES
        if (mouths := [mouth for mouth, one in station.gates.items() if one == state])
    ]
    details = {
        "dangers": summary.dangers("station", station),
        "yields": goods.told(goods.total([yields])) if any(yields.values()) else [],
        "buildings": [say(f"building.{name}") for name in station.buildings],
        "gates": [Series("; ", gates)] * bool(gates),
        "checkpoints": [
            say("cards.checkpoint", mouth=position.told_mouth(mouth), level=level)
            for mouth, level in station.checkpoints.items()
            if level
        ],
        "vehicles": vehicles.told(station),
    }
    return (say(f"cards.detail.{key}", what=what) for key, what in details.items() if what)
