"""The GM's next post: what the game owes the thread, less what it has been told."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from operator import attrgetter

from adjudicator.engine import gm_dice, hidden
from adjudicator.engine.drafts import RULINGS, Line, Section, about, objections, results
from adjudicator.engine.messages import UNREAD
from adjudicator.engine.record import LoggedPost, Route
from adjudicator.engine.replay import Replay
from adjudicator.engine.verdicts import Verdict
from adjudicator.outputs import asides, layout, off_thread, posted, strangers
from adjudicator.outputs.corrections import Correction, Results
from adjudicator.outputs.layout import Block, posts
from adjudicator.outputs.notices import of_settings
from adjudicator.outputs.posted import Offer, OfferedLine
from adjudicator.outputs.told import Told, plain_subject
from adjudicator.outputs.wording import for_posts
from adjudicator.text.phrases import Phrase, say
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
    # For each of `asides` that quotes a secret, what may be said in its place.
    stand_ins: Mapping[str, str] = field(default_factory=dict, compare=False)


def draft(
    replay: Replay,
    markup: Markup,
    told: Told | None = None,
    unexplained: Sequence[tuple[str, set[str]]] | None = None,
) -> Drafted:
    """`unexplained` are rows of the GM's posts that came from no draft on record, by post.
    With no log to go by, all his posts are such.
    """
    catalogue, told = for_posts(replay.catalogue), told or Told()
    if unexplained is None:
        unexplained = [(one.label, posted.rows_of(one)) for one in gm_posts(replay)]
    markup = markup if replay.record.bold_orders else replace(markup, unread=UNREAD)
    offering = _Offering(replay, markup, told)
    verdicts, wipe = offering.apart_from_wipe(replay.recent(), unexplained)
    owed = replay.game.draft(verdicts)
    key = replay.record.public_key
    sealing = [Line(say("sealed.key", key=key), once=True, exact=True)] if key else []
    changed = list(of_settings(replay))
    earlier = [*off_thread.withdrawn(replay), *(line for line, _ in changed), *sealing]
    offering.look_for([*earlier, *results(verdicts, once=True)], unexplained)
    untold = (worded for line, worded in changed if not told.has(line))
    distinct = {plain_subject(line.phrase): line for lines in untold for line in lines}
    notices = Section(say("draft.notices"), list(distinct.values()))
    last = Section(None, [*offering.wipe_lines, *_restored(replay, told), *sealing])
    leading = [one for one in owed.sections if one.leads]
    rest = _with_rulings([one for one in owed.sections if not one.leads], replay, told)
    sections = [*leading, notices, *rest, last]
    if gm_dice.needs_promise(
        replay.court, (one.phrase.key for some in sections for one in some.lines)
    ):
        sections.append(hidden.promise(hidden.commitment(replay.court.seed)))
    lines = [line for section in sections for line in section.lines]
    offering.look_for(lines, unexplained)
    corrections = _wipe_as_one(replay, Results(replay, lines).corrections(told))
    sections = offering.untold(sections, corrections, len(leading) + 1)
    if owed.most:
        sections = layout.within(owed.most, sections, catalogue, markup)
    parts = layout.parts(sections, catalogue, markup)
    gathered = [*asides.gathered(replay, wipe), *map(asides.Aside, owed.hints)]
    text = catalogue.text
    return Drafted(
        layout.texts(parts, catalogue, markup),
        [text(one.phrase) for one in gathered],
        offers=list(map(offering.offer, parts)),
        stand_ins={text(one.phrase): text(one.stand_in) for one in gathered if one.secret},
    )


def _with_rulings(sections: list[Section], replay: Replay, told: Told) -> list[Section]:
    """The rulings made off the thread join those that the game tells of, or else come last."""
    facts = (fact for one in sections for line in one.lines for fact in line.facts)
    lines = list(off_thread.untold(replay, told, {(one.subject, one.digest) for one in facts}))
    if not any(one.heading == RULINGS for one in sections):
        return [*sections, Section(RULINGS, lines, folded=True)]
    return [
        replace(one, lines=[*one.lines, *lines]) if one.heading == RULINGS else one
        for one in sections
    ]


def _wipe_as_one(replay: Replay, corrections: list[Correction]) -> list[Correction]:
    """Corrections about many posts that are now no player's share one line."""
    trips, verdicts = set(replay.game.players().values()) - {None}, replay.verdicts
    posts = (verdicts[one.subject] for one in corrections if one.subject in verdicts)
    others = (one for one in posts if replay.messages[one.label].post.trip not in trips)
    if not (labels := [one.label for one in strangers.crowd(replay, others)]):
        return corrections
    line = strangers.told("corrected", labels)
    return [one._replace(phrase=line) if one.subject in labels else one for one in corrections]


_IS_RESTORED = attrgetter("restored")


def _restored(replay: Replay, told: Told) -> Iterator[Line]:
    """Posts that are back on the board after the thread was told of their deletion."""
    for entry in replay.ruling_index.posts_where(_IS_RESTORED):
        if entry.label in replay.verdicts:
            verdict = replay.verdicts[entry.label]
            if told.has(Line(about(verdict, say("post.deleted")))):
                yield Line(about(verdict, say("post.restored")), once=True)


def gm_posts(replay: Replay, logged_after: int = -1) -> list[LoggedPost]:
    index = replay.ruling_index
    entries = [entry for _, entry in index.gm_posts if entry.logged > logged_after]
    return [one for one in entries if one.route is Route.THREAD and one.label in index.spoken]


def with_next_thread(drafted: Drafted, replay: Replay, markup: Markup, why: Phrase) -> Drafted:
    greeting = Section(None, [Line(say("next_thread.opening"))])
    opening = posts([greeting, *replay.game.recap()], for_posts(replay.catalogue), markup)
    advice = replay.catalogue.text(why)
    return replace(drafted, asides=[*drafted.asides, advice], next_thread=opening)


class _Offering:
    """Lines of a draft against what the thread has been told."""

    def __init__(self, replay: Replay, markup: Markup, told: Told) -> None:
        self._catalogue, self._markup, self._told = for_posts(replay.catalogue), markup, told
        self._replay = replay
        self._corrections: list[Correction] = []
        self._wipe: list[Verdict] = []
        self.wipe_lines: list[Line] = []

    def apart_from_wipe(
        self, verdicts: list[Verdict], rows: Sequence[tuple[str, set[str]]]
    ) -> tuple[list[Verdict], list[Verdict]]:
        """Those that the game may tell of, and the strangers' that get one line instead."""
        told = self._told
        verdicts = [
            one
            for one in verdicts
            if not (one.by_stranger and strangers.subject(one) in told.digests)
        ]
        owed = {one: objections([one]) for one in verdicts if one.by_stranger}
        self.look_for([line for lines in owed.values() for line in lines], rows)
        untold = [one for one, lines in owed.items() if not all(map(told.has, lines))]
        if wipe := strangers.crowd(self._replay, untold):
            line = Line(strangers.told("draft", [one.label for one in wipe]), once=True)
            self._wipe, self.wipe_lines = wipe, [line]
        folded = set(wipe)
        return [one for one in verdicts if one not in folded], wipe

    def look_for(self, lines: Sequence[Line], rows: Sequence[tuple[str, set[str]]]) -> None:
        """Lines that the GM has posted from a draft of which nothing is on record."""
        anywhere = set().union(*(some for _, some in rows))
        for line in lines if anywhere else ():
            if (line.once or line.facts) and not self._told.has(line):
                offered = self._offered(line)
                # Release 1 printed the line's own phrase, in the words of reports.
                released = layout.rows(
                    line._replace(shown=None), self._replay.catalogue, self._markup
                )
                for marks in (self._in_context(line, offered), list(map(posted.mark, released))):
                    if anywhere.issuperset(marks):
                        post = next(label for label, some in rows if marks[0] in some)
                        posted.note(post, [offered], self._told)
                        break

    def _in_context(self, line: Line, offered: OfferedLine) -> list[str]:
        under = line.under and layout.typed(line.under, self._replay.catalogue, self._markup)
        return [*offered.rows, posted.mark(under)] if under else offered.rows

    def untold(
        self, sections: Sequence[Section], corrections: list[Correction], place: int
    ) -> list[Section]:
        """`place` is that of the corrections among the sections."""
        self._corrections = corrections
        corrected = {one.subject for one in corrections}

        def is_owed(line: Line) -> bool:
            is_corrected = any(fact.subject in corrected for fact in line.facts)
            return not (line.once and (is_corrected or self._told.has(line)))

        owed = [replace(one, lines=list(filter(is_owed, one.lines))) for one in sections]
        distinct = {id(one.phrase): Line(one.phrase) for one in corrections}
        section = Section(say("correction.heading"), list(distinct.values()))
        return [*owed[:place], section, *owed[place:]]

    def offer(self, part: Sequence[Block]) -> Offer:
        lines = (self._offered(line) for block in part for line in block.lines)
        rows = {posted.mark(row) for block in part for row in block.rows}
        return Offer(sorted(rows), [line for line in lines if line.tells])

    def _offered(self, line: Line) -> OfferedLine:
        rows = list(map(posted.mark, layout.rows(line, self._catalogue, self._markup)))
        if now := {one.subject: one.now for one in self._corrections if one.phrase is line.phrase}:
            return OfferedLine(rows, now, corrects=True)
        wipe = self._wipe if line in self.wipe_lines else ()
        tells: dict[str, dict[str, str]] = {strangers.subject(one): {} for one in wipe}
        for fact in line.facts:
            tells.setdefault(fact.subject, {})[fact.digest] = self._catalogue.text(fact.phrase)
        if line.once and not line.facts:
            tells[plain_subject(line.phrase)] = {}
        return OfferedLine(rows, tells, line.exact)
