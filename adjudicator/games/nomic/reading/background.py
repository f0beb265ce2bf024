"""What a GM of Nomic has in mind when he reads one player's post."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from functools import partial

from adjudicator.engine.court import Court
from adjudicator.engine.messages import Message, own_words
from adjudicator.games.nomic.orders import rolls
from adjudicator.games.nomic.reading import glossing, lexing, lineups, standing, swaps, topics
from adjudicator.games.nomic.reading.clauses import UNITS
from adjudicator.games.nomic.reading.swaps import Swap
from adjudicator.games.nomic.state.position import Player, Position
from adjudicator.reading.model import numerals
from adjudicator.reading.model.background import Background
from adjudicator.reading.model.mentions import Name
from adjudicator.reading.terms import Sense, Term
from adjudicator.text.phrases import say

_Names = Iterator[tuple[Sense, Name]]
# Only so much of a post is searched for amendments and prices.
_MOST_CHARACTERS = 2000


def of(court: Court, position: Position, message: Message) -> Background:
    player = position.players[message.player or ""] if position.plays(message.player) else None
    story = own_words(message.post, bold_only=False)[:_MOST_CHARACTERS] if message.words else ""
    changes = swaps.proposed(story, position)
    names = dict(_players(court, position, message))
    lineup = ", ".join(lineups.named(position, message, names))
    if lineup:
        names[Sense("lineup", "whole")] = Name(lineup, ("whole",))
    names |= [*_slots(position), *_rules(position, changes), *_swaps(changes)]
    names |= _prices(position, story)
    facts = [*_facts(position, player, message)] if player else _strangers_facts(position, message)
    facts += ["lineup"] * bool(lineup)
    strong = [one for one in _leading(changes) if one.score >= swaps.STRONG]
    facts.append(f"swaps {min(len({one.rule.number for one in strong}), 2)}")
    lexicon = glossing.Glossed(lexing.lexicon(position), partial(_gloss, position, names, changes))
    counts = partial(_counts, position, player, len(position.turn.casts), _purse(position, player))
    return Background(lexicon, facts, names, partial(standing.of, position), counts)


def _purse(position: Position, player: Player | None) -> dict[str, int]:
    """Nothing while a cast is unannounced, since its secret die may have moved points."""
    if not player or not all(cast.announced for cast in position.turn.casts):
        return {}
    conversion = position.turn.conversions.get(player.name)
    bought = conversion.authority if conversion else 0
    return {"points": position.free(player), "authority": player.authority + bought}


def _counts(
    position: Position, player: Player | None, casts: int, before: dict[str, int]
) -> dict[str, int]:
    return _purse(position, player) if len(position.turn.casts) == casts else before


def _strangers_facts(position: Position, message: Message) -> list[str]:
    applied = any(one.trip == message.post.trip for one in position.applications)
    return ["stranger", f"trip {bool(message.post.trip)}", f"applied {applied}"]


def _facts(position: Position, player: Player, message: Message) -> Iterator[str]:
    turn, name = position.turn, player.name
    leads = name == turn.leader and not turn.ballot
    told = [cast for cast in turn.casts if cast.announced and cast.player == name]
    strike = turn.strikes.get(name)
    holds = {
        "might due": any(cast.effect == "might" and cast not in turn.mights for cast in told),
        "formation due": any(cast.effect == "formation" for cast in told),
        "income due": leads and turn.income is None,
        "duel stands": leads and any(not one.rolls for one in turn.duels),
        "fight due": any(name in one.fighters and name not in one.rolls for one in turn.duels),
        "converts": name in turn.conversions,
        "has voted": any(name in one.votes for one in turn.proposals.values()),
        "asks to close": name in turn.asking,
        "applicants": position.applications,
        "end vote": position.end_vote,
        "end vote due": position.end_vote and name not in position.end_vote.votes,
        "over": position.over,
        "before the game": not position.number,
    }
    yield from (fact for fact, value in holds.items() if value)
    yield "leads" if leads else "follows"
    yield f"leads {leads}, proposals {min(len(turn.proposals), 3)}"
    yield from (f"slot {slot} {one.change.kind}" for slot, one in turn.proposals.items())
    yield f"dice owed {rolls.owed(position, message)}"
    yield from [f"strikes {strike.kind}"] if strike else ()
    yield from (f"spent {rule}" for rule, uses in player.used.items() if uses)


def _players(court: Court, position: Position, message: Message) -> _Names:
    applicants = {one.name: one.trip for one in position.applications}
    authors = {label: court.verdicts[label].player for label in message.links if label}
    for name in dict.fromkeys([*position.players, *applicants]):
        posts = tuple(label for label, author in authors.items() if author == name)
        holds = {
            "self": name == message.player,
            "other": name != message.player and position.plays(name),
            "leader": name == position.turn.leader and name != message.player,
            "applicant": name in applicants,
            "linked": posts,
        }
        ties = tuple(tie for tie, value in holds.items() if value)
        yield Sense("player", name), Name(name, ties, posts=posts)


def _slots(position: Position) -> _Names:
    proposals, about = position.turn.proposals, topics.of_proposals(position)
    for slot, one in proposals.items():
        ties = f"slot {slot}" if len(proposals) > 1 else "only", one.change.kind
        yield Sense("slot", str(slot)), Name(str(slot), ties, about[slot], (one.outcome.label,))


def _rules(position: Position, changes: Sequence[Swap]) -> _Names:
    swapped = {one.rule.number for one in _leading(changes) if one.score >= swaps.STRONG}
    for number, rule in position.book.items():
        ties = ("swapped",) if number in swapped else () if rule.repealed else ("in force",)
        # A players' rule has too many words for one of them to stand for it.
        topic = topics.listed("rule").get(str(number), "")
        yield Sense("rule", str(number)), Name(str(number), ties, topic)


def _leading(changes: Sequence[Swap]) -> list[Swap]:
    return [
        one
        for one in changes
        if not any(other.score > one.score and other.rivals(one) for other in changes)
    ]


def _swaps(changes: Sequence[Swap]) -> _Names:
    leading = _leading(changes)
    for at, one in enumerate(changes):
        strong = one.score >= swaps.STRONG
        rank = "outdone" if one not in leading else "strong" if strong else "weak"
        earlier = [o for o in leading if o.new.at < one.new.at and o.score >= swaps.STRONG]
        place = "later" if any(not other.rivals(one) for other in earlier) else "first"
        ties = (rank, f"{rank} {place}", *one.signs) if one in leading else (rank,)
        yield Sense("swap", str(at)), Name(one.words, ties)


def _prices(position: Position, story: str) -> _Names:
    """Each conversion that the post names, by its points or by the authority that it buys."""
    price, gain = (position.param(106, f"convert_{unit}") for unit in ("points", "authority"))
    terms = glossing.Glossed(lexing.lexicon(position), lambda *_: ()).read(story)
    said = {abs(number) for number in map(numerals.number, terms) if number}
    bought = {n // gain * price for n in said if n % gain == 0 and n // gain < 10}
    for points in sorted({*said, *bought, price}):
        holds = {
            "whole" if points % price == 0 else "uneven": True,
            "said": points in said,
            "bought": points in bought,
        }
        ties = (" ".join(tie for tie, value in holds.items() if value),)
        spelt = topics.worded(say("order.sum.points", n=points))
        yield Sense("price", str(points)), Name(spelt, ties)


def _gloss(
    position: Position,
    names: Mapping[Sense, Name],
    changes: Sequence[Swap],
    term: Term,
    following: Term | None,
) -> Iterator[Sense]:
    yield from (
        Sense("swap", str(n)) for n, one in enumerate(changes) if one.new.token == term.head
    )
    if (number := numerals.number(term)) is None:
        return
    unit = UNITS.intersection(following.values("word") if following else ())
    proposals = position.turn.proposals.items()
    senses = [Sense("rule", str(number))]
    senses += [Sense("slot", str(n)) for n, one in proposals if number in (n, one.change.rule)]
    senses = [] if unit else senses
    senses += [
        Sense("slot", str(n)) for n, one in proposals if number in one.change.params.values()
    ]
    price, gain = (position.param(106, f"convert_{one}") for one in ("points", "authority"))
    if "authority" in unit and number % gain == 0:
        senses.append(Sense("price", str(abs(number) // gain * price)))
    elif number % price == 0:
        senses.append(Sense("price", str(abs(number))))
    yield from (sense for sense in senses if sense in names)
