"""The GM's next post: what the game owes the thread, less what it has been told."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import pairwise

from adjudicator.engine.drafts import Line, Section
from adjudicator.engine.history import ListedRuling
from adjudicator.engine.record import LoggedPost, Route, Settings
from adjudicator.engine.replay import Replay
from adjudicator.engine.results import cited
from adjudicator.engine.verdicts import Outcome, Status
from adjudicator.outputs import layout, posted
from adjudicator.outputs.layout import Block, posts
from adjudicator.outputs.posted import Offer, OfferedLine
from adjudicator.outputs.told import Correction, Results, Told, plain_subject, with_links
from adjudicator.text.phrases import Phrase, PostLink, say
from parsers.markup import Markup

__all__ = ["Drafted", "draft", "gm_posts", "posts", "with_next_thread"]


@dataclass(frozen=True, slots=True)
class Drafted:
    parts: list[str]
    # For the GM alone: questions, warnings and hints.
    asides: list[str]
    # Near the bump limit: the posts that open the next thread.
    next_thread: Sequence[str] = ()
    # What each part would tell the thread.
    offers: Sequence[Offer] = field(default=(), compare=False)


def draft(
    replay: Replay,
    markup: Markup,
    told: Told | None = None,
    unexplained: Sequence[tuple[str, set[str]]] | None = None,
) -> Drafted:
    """`unexplained` are rows of the GM's posts that came from no draft on record, by post.
    With no log to go by, all his posts are such.
    """
    catalogue, told = replay.catalogue, told or Told()
    if unexplained is None:
        unexplained = [(one.label, posted.rows_of(one)) for one in gm_posts(replay)]
    owed = replay.game.draft(replay.recent())
    key = replay.record.public_key
    sealing = [Line(say("sealed.key", key=key), once=True, exact=True)] if key else []
    notices = Section(say("draft.notices"), list(_notices(replay)))
    offering = _Offering(replay, markup, told)
    offering.look_for([*_rulings(replay), *notices.lines, *sealing], unexplained)
    rulings = Section(say("off_thread.heading"), list(_off_thread(replay, told)))
    sections = [notices, rulings, *owed.sections, Section(None, sealing)]
    lines = [line for section in sections for line in section.lines]
    offering.look_for(lines, unexplained)
    corrections = Results(replay, lines).corrections(told)
    parts = layout.parts(offering.untold(sections, corrections), catalogue, markup)
    asides = [catalogue.text(aside) for aside in (*_asides(replay), *owed.hints)]
    return Drafted(layout.texts(parts, catalogue), asides, (), list(map(offering.offer, parts)))


def gm_posts(replay: Replay) -> list[LoggedPost]:
    entries = map(replay.ruling_index.post, reversed(replay.ruling_index.spoken))
    return [entry for entry in entries if entry.route is Route.THREAD]


def with_next_thread(
    drafted: Drafted, replay: Replay, markup: Markup, count: int, limit: int
) -> Drafted:
    greeting = Section(None, [Line(say("next_thread.opening"))])
    opening = posts([greeting, *replay.game.recap()], replay.catalogue, markup)
    advice = replay.catalogue.text(say("next_thread.near", count=count, limit=limit))
    return replace(drafted, asides=[*drafted.asides, advice], next_thread=opening)


class _Offering:
    """Lines of a draft against what the thread has been told."""

    def __init__(self, replay: Replay, markup: Markup, told: Told) -> None:
        self._catalogue, self._markup, self._told = replay.catalogue, markup, told
        self._corrections: list[Correction] = []

    def look_for(self, lines: Sequence[Line], rows: Sequence[tuple[str, set[str]]]) -> None:
        """Lines that the GM has posted from a draft of which nothing is on record."""
        anywhere = set().union(*(some for _, some in rows))
        for line in lines if anywhere else ():
            if (line.once or line.facts) and not self._told.has(line):
                offered = self._offered(line)
                if anywhere.issuperset(offered.rows):
                    post = next(label for label, some in rows if offered.rows[0] in some)
                    posted.note(post, [offered], self._told)

    def untold(self, sections: Sequence[Section], corrections: list[Correction]) -> list[Section]:
        self._corrections = corrections
        corrected = {one.subject for one in corrections}

        def is_owed(line: Line) -> bool:
            is_corrected = any(fact.subject in corrected for fact in line.facts)
            return not (line.once and (is_corrected or self._told.has(line)))

        owed = [replace(one, lines=list(filter(is_owed, one.lines))) for one in sections]
        # After the changes of rules and the rulings, which are their causes.
        section = Section(say("correction.heading"), [Line(one.phrase) for one in corrections])
        return [*owed[:2], section, *owed[2:]]

    def offer(self, part: Sequence[Block]) -> Offer:
        lines = (self._offered(line) for block in part for line in block.lines)
        rows = {posted.mark(row) for block in part for row in block.rows}
        return Offer(sorted(rows), [line for line in lines if line.tells])

    def _offered(self, line: Line) -> OfferedLine:
        rows = list(map(posted.mark, layout.rows(line, self._catalogue, self._markup)))
        for correction in self._corrections:
            if correction.phrase is line.phrase:
                return OfferedLine(rows, {correction.subject: correction.now}, corrects=True)
        tells: dict[str, dict[str, str]] = {}
        for fact in line.facts:
            tells.setdefault(fact.subject, {})[fact.digest] = self._catalogue.text(fact.phrase)
        if line.once and not line.facts:
            tells[plain_subject(line.phrase)] = {}
        return OfferedLine(rows, tells, line.exact)


def _notices(replay: Replay) -> Iterator[Line]:
    """Each change is numbered, so that a value that comes back is announced again."""
    changes = [one for one in replay.record.entries if type(one) is Settings]
    when = say("notice.next_turn" if replay.rulebook.has_turns else "notice.now")
    for number, (old, new) in enumerate(pairwise([replay.record.settings, *changes])):
        notices = [say("notice.gm", trips=list(new.gm))] if new.gm != old.gm else []
        notices += [
            say("notice.rule", when=when, name=name, value=str(new.rules[name]))
            if name in new.rules
            else say("notice.default", when=when, name=name)
            for name in sorted({*old.rules, *new.rules})
            if old.rules.get(name) != new.rules.get(name)
        ]
        for notice in notices:
            change = [replay.history.origin, number]
            yield Line(say("text", text=notice, change=change), once=True)


def _rulings(replay: Replay) -> Iterator[Line]:
    """How each withdrawn ruling was told, if it was made off the thread."""
    for ruling in replay.rulings:
        if ruling.outcome is None and replay.ruling_index.post(ruling.label).route is Route.RULING:
            yield _ruling(replay, ruling)[0]


def _off_thread(replay: Replay, told: Told) -> Iterator[Line]:
    """Rulings and withdrawals that the thread has not seen. Plain, as they are in force."""
    for ruling in replay.rulings:
        off_thread = replay.ruling_index.post(ruling.label).route is Route.RULING
        if not off_thread and ruling.outcome is not None:
            continue
        given, withdrawn = _ruling(replay, ruling)
        if ruling.outcome is None:
            # A secret ruling was never told, so neither is its withdrawal.
            if not off_thread or told.has(given):
                yield withdrawn
        elif not told.has(given):
            outcome = replay.outcome_of(ruling)
            if outcome and outcome.status is Status.ACCEPTED and _is_news(outcome):
                yield given


def _is_news(ruling: Outcome) -> bool:
    """«Не приказ» cancels nothing. What it makes untrue is told as a correction."""
    return not ruling.secret and all(step.phrase.key != "ruling.dismiss" for step in ruling.steps)


def _ruling(replay: Replay, ruling: ListedRuling) -> tuple[Line, Line]:
    """The lines that tell of it and of its withdrawal."""
    entries, place = replay.ruling_index.entries, replay.ruling_index.places[ruling.label]
    earlier = (entries[at] for at in range(place, -1, -1))
    in_thread = (
        one for one in earlier if isinstance(one, LoggedPost) and one.route is Route.THREAD
    )
    post = next((one.label.rpartition("/")[2] for one in in_thread), "")
    values = {"post": PostLink(post), "words": with_links(ruling.words), "ruling": ruling.label}
    why = replay.ruling_index.post(ruling.label).why
    given = say("off_thread.reasoned" if why else "off_thread.ruling", why=why, **values)
    return Line(given, once=True), Line(say("off_thread.withdrawn", **values), once=True)


def _asides(replay: Replay) -> Iterator[Phrase]:
    edited = [replay.verdicts[entry.label] for entry in replay.changed_posts() if entry.edited]
    for verdict in sorted({*replay.verdicts.questions(), *edited}, key=lambda one: one.place):
        post = PostLink(verdict.label)
        for outcome in verdict.outcomes:
            if outcome.open_question:
                yield from _question(post, outcome)
        for step in verdict.afterwards:
            if step.warning == "edited_post" and step.news:
                yield say("ask.warning", post=post, who=verdict.author, text=step.phrase)


def _question(post: PostLink, outcome: Outcome) -> Iterator[Phrase]:
    assert outcome.reason
    yield say("ask.question", post=post, who=outcome.author, reason=cited(outcome.reason))
    yield say("ask.words", text=outcome.words[:300])
    if outcome.secret:
        yield from (say("explain.suggestion", reading=one) for one in outcome.suggestions)
        yield say("ask.secret", post=post)
        return
    for at, reading in enumerate(outcome.suggestions):
        yield say("ask.other" if at else "ask.confirm", post=post, reading=reading)
    yield say("ask.answer", post=post)
