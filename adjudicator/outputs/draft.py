"""The GM's next post: what the game owes the thread, less what it has been told."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import pairwise

from adjudicator.engine import gm_dice, hidden
from adjudicator.engine.drafts import Line, Section, about, objections
from adjudicator.engine.history import ListedRuling
from adjudicator.engine.messages import UNREAD
from adjudicator.engine.record import LoggedPost, Route, Settings
from adjudicator.engine.replay import Replay
from adjudicator.engine.statements import abridged
from adjudicator.engine.verdicts import Outcome, Status, Verdict
from adjudicator.outputs import asides, layout, posted, strangers
from adjudicator.outputs.layout import Block, posts
from adjudicator.outputs.posted import Offer, OfferedLine
from adjudicator.outputs.told import Correction, Results, Told, plain_subject, with_links
from adjudicator.text.phrases import Phrase, PostLink, say
from parsers.markup import Markup

__all__ = ["Drafted", "draft", "gm_posts", "posts", "with_next_thread"]
# A setting's name as the config spells it, or an amount such as `3f`.
_PARAMETER = re.compile(
    r"(?<=[ :])[a-z][a-z0-9]*(?:(?:[._][a-z0-9]+)+\s*[-+*=×−]|\s*[*=×])"
    r"|(?<=[ :=])[-+−]?[0-9]+[fwtbHCG]\b"
)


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
    catalogue, told = replay.catalogue, told or Told()
    if unexplained is None:
        unexplained = [(one.label, posted.rows_of(one)) for one in gm_posts(replay)]
    markup = markup if replay.record.bold_orders else replace(markup, unread=UNREAD)
    offering = _Offering(replay, markup, told)
    verdicts, wipe = offering.apart_from_wipe(replay.recent(), unexplained)
    owed = replay.game.draft(verdicts)
    key = replay.record.public_key
    sealing = [Line(say("sealed.key", key=key), once=True, exact=True)] if key else []
    changed = list(_notices(replay))
    offering.look_for([*_rulings(replay), *(line for line, _ in changed), *sealing], unexplained)
    untold = (worded for line, worded in changed if not told.has(line))
    distinct = {plain_subject(line.phrase): line for lines in untold for line in lines}
    notices = Section(say("draft.notices"), list(distinct.values()))
    rulings = Section(say("off_thread.heading"), list(_off_thread(replay, told)))
    last = Section(None, [*offering.wipe_lines, *_restored(replay, told), *sealing])
    sections = [notices, rulings, *owed.sections, last]
    if gm_dice.needs_promise(
        replay.court, (one.phrase.key for some in sections for one in some.lines)
    ):
        sections.append(hidden.promise(hidden.commitment(replay.court.seed)))
    lines = [line for section in sections for line in section.lines]
    offering.look_for(lines, unexplained)
    corrections = _wipe_as_one(replay, Results(replay, lines).corrections(told))
    parts = layout.parts(offering.untold(sections, corrections), catalogue, markup)
    gathered = [*asides.gathered(replay, wipe), *map(asides.Aside, owed.hints)]
    text = catalogue.text
    return Drafted(
        layout.texts(parts, catalogue, markup),
        [text(one.phrase) for one in gathered],
        offers=list(map(offering.offer, parts)),
        stand_ins={text(one.phrase): text(one.stand_in) for one in gathered if one.secret},
    )


def _wipe_as_one(replay: Replay, corrections: list[Correction]) -> list[Correction]:
    """Corrections about many posts that are now no player's share one line."""
    trips, verdicts = set(replay.game.players().values()) - {None}, replay.verdicts
    posts = (verdicts[one.subject] for one in corrections if one.subject in verdicts)
    others = (one for one in posts if replay.messages[one.label].post.trip not in trips)
    if not (labels := [one.label for one in strangers.crowd(replay, others)]):
        return corrections
    line = strangers.told("corrected", labels)
    return [one._replace(phrase=line) if one.subject in labels else one for one in corrections]


def _restored(replay: Replay, told: Told) -> Iterator[Line]:
    """Posts that are back on the board after the thread was told of their deletion."""
    for entry in replay.record.entries:
        if isinstance(entry, LoggedPost) and entry.restored and entry.label in replay.verdicts:
            verdict = replay.verdicts[entry.label]
            if told.has(Line(about(verdict, say("post.deleted")))):
                yield Line(about(verdict, say("post.restored")), once=True)


def gm_posts(replay: Replay) -> list[LoggedPost]:
    entries = map(replay.ruling_index.post, reversed(replay.ruling_index.spoken))
    return [entry for entry in entries if entry.route is Route.THREAD]


def with_next_thread(drafted: Drafted, replay: Replay, markup: Markup, why: Phrase) -> Drafted:
    greeting = Section(None, [Line(say("next_thread.opening"))])
    opening = posts([greeting, *replay.game.recap()], replay.catalogue, markup)
    advice = replay.catalogue.text(why)
    return replace(drafted, asides=[*drafted.asides, advice], next_thread=opening)


class _Offering:
    """Lines of a draft against what the thread has been told."""

    def __init__(self, replay: Replay, markup: Markup, told: Told) -> None:
        self._catalogue, self._markup, self._told = replay.catalogue, markup, told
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
        distinct = {id(one.phrase): Line(one.phrase) for one in corrections}
        section = Section(say("correction.heading"), list(distinct.values()))
        return [*owed[:2], section, *owed[2:]]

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


def _notices(replay: Replay) -> Iterator[tuple[Line, list[Line]]]:
    """Each change by its setting's name, as an earlier release may have told it, and in words.
    The changes are numbered, so that a value that comes back is announced again.
    """
    changes = [one for one in replay.record.entries if type(one) is Settings]
    when = say("notice.next_turn" if replay.rulebook.has_turns else "notice.now")
    for number, (old, new) in enumerate(pairwise([replay.record.settings, *changes])):
        notices = [[say("notice.gm", trips=list(new.gm))]] if new.gm != old.gm else []
        for name in sorted({*old.rules, *new.rules}):
            if old.rules.get(name) != new.rules.get(name):
                key = "notice.rule" if name in new.rules else "notice.default"
                named = say(key, when=when, name=name, value=str(new.rules.get(name)))
                worded = replay.rulebook.setting_in_words(name, new.rules)
                notices.append([named, *(say("notice.worded", when=when, text=t) for t in worded)])
        change = [replay.history.origin, number]
        for notice in notices:
            first, *rest = (Line(say("text", text=one, change=change), once=True) for one in notice)
            yield first, rest or [first]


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
    values = {
        "post": PostLink(post),
        "words": with_links(abridged(ruling.words)),
        "ruling": ruling.label,
    }
    # One reason serves all the rulings that were made together.
    touches_secret = any(one.secret for one in replay.verdicts[ruling.label].outcomes)
    why = "" if touches_secret else replay.ruling_index.post(ruling.label).why
    if _PARAMETER.search(ruling.words):
        # The game's own news tells the new value in words.
        values["words"] = _PARAMETER.split(ruling.words)[0] + "…"
    given = say("off_thread.reasoned" if why else "off_thread.ruling", why=why, **values)
    return Line(given, once=True), Line(say("off_thread.withdrawn", **values), once=True)
