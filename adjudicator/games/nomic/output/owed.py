"""What the GM owes the thread now: the rulings that a draft carries, and their result."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from adjudicator.engine import hidden
from adjudicator.engine.court import Halt
from adjudicator.engine.drafts import Draft, Line, Section
from adjudicator.engine.game import GM, Waiting
from adjudicator.engine.verdicts import Verdict
from adjudicator.games.nomic.output import drafts, viewing
from adjudicator.games.nomic.rules import closing, grounds, roster
from adjudicator.games.nomic.rules.house import NomicWorld
from adjudicator.games.nomic.state.context import NomicContext
from adjudicator.games.nomic.state.position import Position
from adjudicator.kit import timers
from adjudicator.kit.house import questions, templates
from adjudicator.text.phrases import Phrase, PostLink, say


def waiting(position: Position) -> Waiting:
    turn = position.turn
    if position.over:
        choosers = roster.choosers(position)
        return Waiting(
            choosers[0] if len(choosers) == 1 else GM, "winners" if choosers else "nothing"
        )
    if not position.number:
        return Waiting(GM, "start")
    if position.unsettled or not position.active:
        return Waiting(GM, "ruling")
    if position.survivor_due:
        return Waiting(GM, "newcomers")
    if any(not cast.announced for cast in turn.casts):
        return Waiting(GM, "result")
    if position.clock and grounds.ground(position):
        return Waiting(GM, "close")
    if duties := grounds.duties(position):
        return Waiting(turn.leader, duties[0])
    silent = grounds.silent(position)
    return Waiting(silent[0], "vote") if silent else Waiting(GM, "close")


def draft(context: NomicContext, verdicts: Sequence[Verdict]) -> Draft:
    position, turn, court = context.position, context.turn, context.court
    hints = list(_hints(context))
    rulings = [viewing.announcement(cast) for cast in turn.casts if not cast.announced]
    rulings += _confirmations(_routine(context))
    since = (position.last_turn or turn).place
    with court.journal.undone():
        if not position.number and position.clock and len(position.active) > 1:
            rulings.append(say("bold.start"))
            closing.open_turn(context, 0)
        elif not rulings and _may_close(position):
            try:
                rulings, since = closed(context), turn.place
            except Halt as halt:
                hints.append(say("hint.cannot_close", reason=halt.phrase))
        hints += questions.hints(NomicWorld(context))
        recent = [one for one in verdicts if one.place > since]
        sections = drafts.post(viewing.view(context), recent, rulings)
    if not position.number:
        [book] = drafts.book(position.book.values(), viewing.mechanics(context), history=False)
        sections.append(
            Section(book.heading, [Line(line.phrase, once=True) for line in book.lines])
        )
    if position.over and (position.winners or not position.active):
        sections += _revealed(context)
    return Draft(sections, hints)


def _revealed(context: NomicContext) -> list[Section]:
    """Only once the end is posted: until then a ruling may still undo it."""
    players = context.position.players.values()
    roles = [say("share", who=one.name, n=say(f"role.{one.role}")) for one in players]
    lines = [say("check.classes", roles=roles), *context.position.checks]
    return [
        Section(
            say("heading.secrets"), [Line(say("check.line", text=one), once=True) for one in lines]
        ),
        hidden.disclosure(context.court.seed, context.court.hidden_rolls),
    ]


def _may_close(position: Position) -> bool:
    playing = position.number and position.active and not (position.over or position.survivor_due)
    return bool(playing and position.clock and grounds.ground(position))


def closed(context: NomicContext) -> list[Phrase]:
    """Close the turn as the returned rulings will, once they are posted."""
    position, journal, last_post = context.position, context.journal, context.position.last_post
    with journal.undone():
        closing.close(context, 0, position.now, {})
        confirmed = _routine(context)
    closing.close(context, 0, position.now, {}, confirmed)
    local = position.now.astimezone(context.court.zone).isoformat(" ", "seconds")
    until = f"{local[:19]} UTC{local[19:].removesuffix(':00')}"
    close = (
        say("bold.close", post=PostLink(last_post), until=until)
        if last_post
        else say("bold.close_here")
    )
    return [close, *_confirmations(confirmed)]


def _routine(context: NomicContext) -> list[str]:
    """Posts whose confirmation would settle nothing but numbers and exact sums."""
    routine = [one.outcome for one in context.position.unsettled if one.routine]
    return [
        label
        for label in dict.fromkeys(outcome.label for outcome in routine)
        if all(
            outcome in routine or not outcome.open_question
            for outcome in context.court.verdicts[label].public().outcomes
        )
    ]


def _confirmations(labels: Sequence[str]) -> list[Phrase]:
    return [say("bold.confirm", post=PostLink(label)) for label in labels]


def _hints(context: NomicContext) -> Iterator[Phrase]:
    position, turn = context.position, context.turn
    if context.court.verdicts.questions():
        yield say("hint.provisional")
    if position.over:
        return
    if unclassed := [player.name for player in position.active if not player.role]:
        yield say("hint.classes", players=unclassed, who=unclassed[0])
    if not position.number:
        yield say("hint.roster")
        return
    if not position.active:
        yield say("hint.nobody")
    elif position.runs(220) and turn.leader == position.lineup[0] and not turn.ballot:
        yield say("hint.notes", cycle=position.cycle)
    for number in position.unanswered:
        yield say("hint.unanswered", rule=number, turn=position.number - (not turn.ballot))
    for number in position.checklist if not turn.ballot else ():
        if number not in turn.answers:
            yield say("hint.checklist", rule=number, text=position.book[number].told())
            yield from templates.hints(NomicWorld(context), number)
    if _may_close(position):
        yield say("hint.ground", ground=say(f"ground.{grounds.ground(position)}"))
        for one in turn.proposals.values():
            if one.change.params or one.change.shifts:
                names = [f"[{name} = {new}]" for name, new in one.change.params.items()]
                post = PostLink(one.outcome.label)
                yield say("hint.check", post=post, change=one.change.told, names=names)
    elif not position.runs(205) and not turn.ballot:
        yield say("hint.no_205")
    elif position.clock and not position.survivor_due:
        due = turn.voting_ends or grounds.marks(position)[-1]
        yield say("hint.no_ground", due=timers.shown(due, context.court.zone))
