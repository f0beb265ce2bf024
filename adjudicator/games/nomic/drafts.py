"""The GM's public posts, written from the public view alone."""

from __future__ import annotations

from collections.abc import Iterable, Sequence

from adjudicator.core import drafts, hidden
from adjudicator.core.drafts import Line, Section
from adjudicator.core.phrases import Phrase, PostLink, Series, say
from adjudicator.core.verdicts import Verdict
from adjudicator.games.nomic.book import BUILT_IN, MANUAL, Rule
from adjudicator.games.nomic.view import Score, View


def post(view: View, verdicts: Sequence[Verdict], rulings: Sequence[Phrase]) -> list[Section]:
    """`view` is the game as it will stand once `rulings` are posted."""
    events = [*drafts.results(verdicts, once=True), *drafts.objections(verdicts)]
    sections = [
        Section(None, [Line(ruling, bold=True) for ruling in rulings], whole=True),
        Section(say("heading.orders"), events),
    ]
    if last := view.last:
        lines = [
            *_dated(last.title, last.news),
            _scores("post_line.scores", last.title, last.scores),
        ]
        sections.append(Section(say("heading.results", title=last.title), _once(lines)))
    return [*sections, *_present(view), hidden.promise(view.seed_hash)]


def recap(view: View) -> list[Section]:
    scores = Section(None, [Line(_scores("post_line.scores_now", view.title, view.scores))])
    sections = [*_present(view), scores, hidden.promise(view.seed_hash)]
    return [Section(one.heading, [Line(line.phrase) for line in one.lines]) for one in sections]


def standings(view: View) -> list[Phrase]:
    return [line.phrase for section in recap(view)[:-1] for line in section.lines]


def book(rules: Iterable[Rule], *, history: bool) -> list[Section]:
    lines = []
    for rule in rules:
        marks = [say(f"book.{mark}") for mark in ("repealed", "immutable") if getattr(rule, mark)]
        if rule.binding != BUILT_IN and not rule.repealed:
            marks.append(
                say("book.manual" if rule.binding == MANUAL else "book.plugin", name=rule.binding)
            )
        if rule.edition:
            marks.append(say("book.edition", turn=rule.edition))
        key = "book.marked" if marks else "book.rule"
        lines.append(say(key, number=rule.number, marks=marks, text=rule.told()))
        if history:
            if rule.params:
                lines.append(
                    say("book.params", params=[f"{k} = {v}" for k, v in rule.params.items()])
                )
            lines += [
                say(f"revision.{one.kind}", turn=one.turn, detail=one.detail)
                for one in rule.history
            ]
    return [Section(say("heading.book"), [Line(line) for line in lines])]


def _present(view: View) -> list[Section]:
    awaited = (
        [Line(say("post_line.awaited", what=Series("; ", view.awaited)))] if view.awaited else []
    )
    news = _dated(view.title, view.news)
    if view.over:
        lines = [*news, _scores("post_line.final_scores", view.title, view.scores)]
        lines += [say("post_line.winners", players=list(view.winners))] if view.winners else []
        return [Section(say("heading.over"), [*_once(lines), *awaited])]
    if not view.turn:
        roster = say("post_line.roster", players=list(view.lineup) or say("nobody"))
        return [Section(say("heading.roster"), [Line(say("post_line.how_to_join")), Line(roster)])]
    if view.might_ballot:
        lines = [say("post_line.might_ballot", title=view.title, hours=view.hours[0])]
    else:
        lines = [say("post_line.turn", turn=view.turn, cycle=view.cycle, who=view.leader)]
        lines.append(say("post_line.lineup", cycle=view.cycle, players=list(view.lineup)))
        if view.hours:
            lines.append(
                say("post_line.waits", turn=view.turn, short=view.hours[0], long=view.hours[1])
            )
    lines += news
    for slot, label, change in view.ballots:
        lines.append(say("post_line.ballot", slot=slot, post=PostLink(label), change=change))
    if view.ballots and view.marks and not view.might_ballot:
        lines.append(say("post_line.marks", short=view.marks[0], long=view.marks[1]))
    return [
        Section(say("heading.turn", title=view.title), [*_once([*lines, *view.clocks]), *awaited])
    ]


def _dated(title: Phrase, news: Iterable[Phrase]) -> list[Phrase]:
    """A line is left out once it has been posted, so each must say which turn it is of."""
    return [say("post_line.news", title=title, text=one) for one in news]


def _once(phrases: Iterable[Phrase]) -> list[Line]:
    return [Line(phrase, once=True) for phrase in phrases]


def _scores(key: str, title: Phrase, scores: Iterable[Score]) -> Phrase:
    told = []
    for name, points, authority, gained in scores:
        change = say("score.up" if gained > 0 else "score.down", n=abs(gained)) if gained else ""
        rank = say("score.authority", n=authority) if authority else ""
        told.append(say("score.line", who=name, points=points, change=change, authority=rank))
    return say(key, title=title, scores=Series("; ", told) if told else say("nobody"))
