"""Players' private notes and the GM's sheet."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from adjudicator.engine.drafts import Papers
from adjudicator.engine.results import cited
from adjudicator.engine.verdicts import Verdict
from adjudicator.games.nomic.rules import grounds
from adjudicator.games.nomic.rules.house import NomicWorld
from adjudicator.games.nomic.state.context import NomicContext
from adjudicator.games.nomic.state.position import Player, Position
from adjudicator.kit.house import standings
from adjudicator.text.phrases import Phrase, PostLink, say


def papers(context: NomicContext, recent: Sequence[Verdict]) -> Papers:
    notes = {one.name: list(_note(context, one, recent)) for one in context.position.active}
    return Papers(notes, list(_sheet(context, recent)))


def secrets(player: Player) -> Phrase:
    role, faction = say(f"role.{player.role}"), say(f"faction.{player.faction}")
    return say("paper.secrets", who=player.name, role=role, faction=faction)


def _note(context: NomicContext, player: Player, recent: Sequence[Verdict]) -> Iterator[Phrase]:
    position = context.position
    yield say("paper.note", who=player.name, title=context.title)
    yield secrets(player)
    yield from standings.held(NomicWorld(context), secret=True, only=player.name)
    for slot, proposal in sorted(context.turn.proposals.items()):
        if player.name != proposal.author:
            answer = say(f"answer.{proposal.votes.get(player.name)}")
            yield say("paper.receipt", slot=slot, change=proposal.change.told, answer=answer)
    for bet in context.turn.guesses:
        if bet.player == player.name:
            yield say("paper.guess", who=bet.target)
    yield from _refused([one for one in recent if one.author == player.name])
    housed = set(map(str, position.house.rules))
    for one in context.turn.ledger:
        if one.player == player.name and one.rule in housed:
            yield say("post_line.news", title=context.title, text=one.phrase)
    if position.last and position.last_turn:
        own = [one for one in position.last_turn.ledger if one.player == player.name]
        yield from (
            say("post_line.news", title=position.last.title, text=one.phrase) for one in own
        )


def _refused(verdicts: Sequence[Verdict]) -> Iterator[Phrase]:
    for verdict in verdicts:
        for one in verdict.outcomes:
            if one.secret and one.obstacle:
                reason = say(f"draft.{one.status}", reason=cited(one.obstacle))
                post = PostLink(verdict.label)
                yield say(
                    "paper.refused", post=post, who=one.author, words=one.words, reason=reason
                )


def _sheet(context: NomicContext, recent: Sequence[Verdict]) -> Iterator[Phrase]:
    position = context.position
    yield say("paper.sheet", title=context.title)
    yield from map(secrets, position.active)
    yield from standings.held(NomicWorld(context), secret=True)
    yield from _votes(position)
    yield from _refused(recent)
    ledgers = (
        [(position.last.title, position.last_turn)] if position.last and position.last_turn else []
    )
    for title, turn in [*ledgers, (context.title, context.turn)]:
        for entry in turn.ledger:
            yield say(
                "post_line.news", title=title, text=say("cited", text=entry.phrase, rule=entry.rule)
            )


def _votes(position: Position) -> Iterator[Phrase]:
    for slot, proposal in sorted(position.turn.proposals.items()):
        yes, no = (proposal.voters(side) or say("nobody") for side in (True, False))
        yield say("paper.votes", slot=slot, change=proposal.change.told, yes=yes, no=no)
    if silent := grounds.silent(position):
        yield say("paper.silent", players=silent)
