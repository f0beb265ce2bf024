"""A player's card. It is public, so it knows neither his role nor how he has voted or guessed."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import combinations

from adjudicator.engine.cards import Card, Posting
from adjudicator.engine.game import Game
from adjudicator.games.nomic.judge import NomicJudge
from adjudicator.games.nomic.orders import abilities, bets, ending, points, rolls, voting
from adjudicator.games.nomic.orders.order import NomicOrder
from adjudicator.games.nomic.output import drafts, viewing
from adjudicator.games.nomic.rules.house import NomicWorld
from adjudicator.games.nomic.state.context import NomicContext
from adjudicator.games.nomic.state.position import Player, Position
from adjudicator.kit.house import offers
from adjudicator.kit.legal_orders import Candidate, Tryout
from adjudicator.text.phrases import Phrase, say

# For each rule, the patterns of its orders that have blanks or rest on a secret.
_PATTERNS = {202: ("transfer",), 214: ("damage", "defence"), 219: ("guess",)}
_PROPOSALS = ("enact", "rewrite", "repeal")


def card(game: Game, judge: NomicJudge, player: Player, posting: Posting) -> Card:
    position = judge.position
    context = NomicContext.of(judge.court, position)
    world = NomicWorld(context)

    def purse() -> dict[str, int]:
        return {"": position.free(player), **offers.holdings(world, player.name)}

    def price(by_luck: bool) -> list[Phrase]:
        after = purse()
        spent = before[""] - after.pop("")
        told = [say("cards.points_lost" if spent > 0 else "cards.points_won", n=abs(spent))]
        shown = spent > 0 or (spent < 0 and not by_luck)
        return [*told * shown, *offers.changes(before, after, losses_only=by_luck)]

    before = purse()
    candidates = [
        *_duties(position, player),
        *(one._replace(price=price) for one in offers.candidates(world, ())),
        *(one._replace(price=price) for one in _spending(position, player)),
        *_rest(position, player),
    ]
    own = say("cards.own", points=player.points, free=before[""], authority=player.authority)
    lines = [own, *drafts.standings(viewing.view(context))]
    orders = Tryout(game, judge, player.name, posting).legal(candidates)
    is_on = position.number and not position.over
    return Card(lines, [one for one in orders if is_on or not one.untried])


def _of(group: str, order: NomicOrder, position: Position) -> Candidate:
    return Candidate(say(f"cards.group.{group}"), order.told(position), secret=order.is_secret)


def _pattern(group: str, name: str) -> Candidate:
    wording, secret = say(f"cards.pattern.{name}"), name == "guess"
    return Candidate(say(f"cards.group.{group}"), wording, secret=secret, untried=True)


def _duties(position: Position, player: Player) -> Iterator[Candidate]:
    turn = position.turn
    yield _of("turn", rolls.Roll(), position)
    yield _of("turn", rolls.Fight(), position)
    if player.name == turn.leader and not turn.ballot:
        yield from (_pattern("turn", name) for name in _PROPOSALS)
        for pair in combinations(position.names, 2):
            yield _of("duel", rolls.Appoint(players=pair), position)
    # A ballot that all have voted in takes no more votes, and that is not yet known.
    is_certain = not turn.ballot
    for slot in sorted(turn.proposals) if player.name != turn.leader else ():
        for answer in (True, False):
            vote = _of("vote", voting.Vote(votes=((slot, answer),)), position)
            yield vote._replace(untried=not is_certain)


def _spending(position: Position, player: Player) -> Iterator[Candidate]:
    """An order that replaces a standing one would cost only the difference, so it is left out."""
    if position.runs(106) and player.name not in position.turn.conversions:
        amounts = position.param(106, "convert_points"), None
        yield _of("points", points.Convert(amounts=amounts), position)
    verbs = [points.Damage, points.Defence] * (player.name not in position.turn.strikes)
    for verb in (points.Transfer, *verbs):
        for name in position.names:
            yield _of("points", verb(players=(name,), amounts=(1,)), position)
    for rule, names in _PATTERNS.items():
        if position.runs(rule) and (rule != 202 or player.name == position.turn.leader):
            yield from (_pattern("abilities" if rule == 219 else "points", one) for one in names)


def _rest(position: Position, player: Player) -> Iterator[Candidate]:
    """With no price: what these bring rests on a role, a faction or the GM's dice."""
    picks = (bets.Pick(players=(name,)) for name in position.names)
    for order in (abilities.Magic(), abilities.Knight(), *picks):
        yield _of("abilities", order, position)
    if player.name in position.marshals:
        yield _pattern("abilities", "formation")
    others: list[NomicOrder] = [
        voting.Close(detail="no" if player.name in position.turn.asking else "call"),
        *(ending.End(detail=one) for one in ("call", "yes", "no")),
        *(ending.Object(players=(one.name,)) for one in position.applications),
    ]
    yield from (_of("other", one, position) for one in others)
