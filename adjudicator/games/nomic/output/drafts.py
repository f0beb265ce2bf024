"""The GM's public posts, written from the public view alone."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace

from adjudicator.engine import drafts, hidden
from adjudicator.engine.drafts import Line, Section
from adjudicator.engine.results import Fact
from adjudicator.engine.verdicts import Verdict
from adjudicator.games.nomic.output.view import Score, Summary, View
from adjudicator.games.nomic.state.book import BUILT_IN, HOUSE, MANUAL, Rule
from adjudicator.text.phrases import Phrase, PostLink, Series, say

_HEADLINES = frozenset(
    f"news.{key}"
    for key in (
        *("won", "winners", "survivor", "ended_by_vote", "died", "duel", "duel_tied"),
        *("decided", "enacted", "amended", "repealed", "restored"),
    )
)


def post(view: View, verdicts: Sequence[Verdict], rulings: Sequence[Phrase]) -> list[Section]:
    """`view` is the game as it will stand once `rulings` are posted."""
    authors = [one.author for one in verdicts]
    orders = sorted(verdicts, key=lambda one: authors.index(one.author))
    sections = [
        Section(None, [Line(one, bold=True) for one in rulings], whole=True, leads=True),
        *(replace(one, leads=True) for one in _present(view)),
    ]
    if last := view.last:
        sections.append(Section(say("heading.results", title=last.title), _summed_up(last)))
    return [
        *sections,
        Section(say("heading.orders"), drafts.results(orders, once=True)),
        Section(say("heading.objections"), drafts.objections(verdicts)),
        hidden.promise(view.seed_hash),
    ]


def results(summaries: Iterable[Summary], view: View) -> list[Fact]:
    lines = [*(line for one in summaries for line in _summed_up(one)), *_news(view)]
    return [fact for line in lines for fact in line.facts]


def _summed_up(summary: Summary) -> list[Line]:
    """Headlines first. The section's heading says which turn it was."""
    scores = _scores("post_line.scores", summary.title, summary.scores)
    now = _scores("post_line.scores_now", summary.title, summary.scores)
    news = sorted(summary.news, key=lambda one: one.key not in _HEADLINES)
    lines = [
        line._replace(shown=say("post_line.item", text=one))
        for line, one in zip(_dated(summary.title, news), news, strict=True)
    ]
    lines.append(Line(scores, once=True, facts=(Fact(summary.title, scores),), shown=now))
    return [line._replace(under=say("heading.results", title=summary.title)) for line in lines]


def _news(view: View) -> list[Line]:
    """A game that is over has no turn of its own."""
    return _dated(say("heading.over") if view.over else view.title, view.news, view.title)


def recap(view: View) -> list[Section]:
    scores = Section(None, [Line(_scores("post_line.scores_now", view.title, view.scores))])
    sections = [*_present(view), scores, hidden.promise(view.seed_hash)]
    return [Section(one.heading, [Line(line.phrase) for line in one.lines]) for one in sections]


def standings(view: View) -> list[Phrase]:
    return [line.phrase for section in recap(view)[:-1] for line in section.lines]


def book(rules: Iterable[Rule], mechanics: Mapping[int, Phrase], *, history: bool) -> list[Section]:
    """`mechanics` tell how house rules are carried out, where their texts are other words."""
    lines = []
    for rule in rules:
        marks = [say(f"book.{mark}") for mark in ("repealed", "immutable") if getattr(rule, mark)]
        if rule.binding not in (BUILT_IN, HOUSE) and not rule.repealed:
            marks.append(
                say("book.manual" if rule.binding == MANUAL else "book.plugin", name=rule.binding)
            )
        if rule.edition:
            marks.append(say("book.edition", turn=rule.edition))
        key = "book.marked" if marks else "book.rule"
        lines.append(say(key, number=rule.number, marks=marks, text=rule.told()))
        if rule.number in mechanics:
            lines.append(say("house.mechanics", text=mechanics[rule.number]))
        if history:
            if rule.params:
                lines.append(say("book.params", params=rule.listed_params))
            lines += [
                say(f"revision.{one.kind}", turn=one.turn, detail=one.detail)
                for one in rule.history
            ]
    return [Section(say("heading.book"), [Line(line) for line in lines])]


def _present(view: View) -> list[Section]:
    awaited = (
        [Line(say("post_line.awaited", what=Series("; ", view.awaited)))] if view.awaited else []
    )
    news = _news(view)
    if view.over:
        lines = [_scores("post_line.final_scores", view.title, view.scores)]
        lines += [say("post_line.winners", players=list(view.winners))] if view.winners else []
        return [Section(say("heading.over"), [*news, *_once(lines), *awaited])]
    if not view.turn:
        roster = say("post_line.roster", players=list(view.lineup) or say("nobody"))
        return [Section(say("heading.roster"), [Line(say("post_line.how_to_join")), Line(roster)])]
    if view.might_ballot:
        lines = [say("post_line.might_ballot", title=view.title, hours=view.hours[0])]
    else:
        lines = [say("post_line.turn", turn=view.turn, cycle=view.cycle, who=view.leader)]
        lines.append(say("post_line.lineup", cycle=view.cycle, players=list(view.lineup)))
        if view.later_lineup:
            lines.append(say("post_line.later_lineup", players=list(view.later_lineup)))
        if view.hours:
            lines.append(
                say("post_line.waits", turn=view.turn, short=view.hours[0], long=view.hours[1])
            )
    ballots = [
        say("post_line.ballot", slot=slot, post=PostLink(label), change=change)
        for slot, label, change in view.ballots
    ]
    if view.ballots and view.marks and not view.might_ballot:
        ballots.append(say("post_line.marks", short=view.marks[0], long=view.marks[1]))
    held = [say("house.held", title=view.title, text=Series("; ", view.held))] * bool(view.held)
    first, *terms = _once(lines)
    told = [first, *awaited, *_once([*ballots, *view.clocks]), *news, *terms, *_once(held)]
    return [Section(say("heading.turn", title=view.title), told)]


def _dated(about: Phrase, news: Iterable[Phrase], title: Phrase | None = None) -> list[Line]:
    return [
        Line(
            say("post_line.news", title=title or about, text=one), False, True, (Fact(about, one),)
        )
        for one in news
    ]


def _once(phrases: Iterable[Phrase]) -> list[Line]:
    return [Line(phrase, once=True) for phrase in phrases]


def _scores(key: str, title: Phrase, scores: Iterable[Score]) -> Phrase:
    told = []
    for name, points, authority, gained, counters in scores:
        change = say("score.up" if gained > 0 else "score.down", n=abs(gained)) if gained else ""
        rank = say("score.authority", n=authority) if authority else ""
        line = say("score.line", who=name, points=points, change=change, authority=rank)
        held = [say("score.counter", name=counter, n=n) for counter, n in counters]
        told.append(say("text", text=[line, *held]) if held else line)
    return say(key, title=title, scores=Series("; ", told) if told else say("nobody"))
