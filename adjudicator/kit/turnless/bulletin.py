"""The chronicle as the thread, each player and the GM may read it."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Iterator, Sequence

from adjudicator.engine.drafts import Line, Section
from adjudicator.engine.results import Fact, cited
from adjudicator.engine.verdicts import Verdict
from adjudicator.kit.turnless.chronicle import Entry
from adjudicator.kit.turnless.context import TurnlessContext, W
from adjudicator.text.phrases import Phrase, PostLink, say

HEADING = say("live.heading.news")
# A line that the GM has reworded or left out is offered in this many more drafts.
REMINDERS = 2
# How much of the past a note or the GM's sheet repeats.
_LATEST = 40


def news(context: TurnlessContext[W]) -> Section:
    lines = []
    for entry in _recent(context):
        moment = say("live.moment", time=context.when(entry.time), bulletin=entry.bulletin)
        fact = Fact(entry.post or moment, entry.phrase)
        lines.append(Line(_dated(context, entry), once=True, facts=(fact,)))
    return Section(HEADING, lines)


def headed(section: Section, headlines: Collection[str]) -> list[Section]:
    """The news with those keys, and then the rest in the order in which it happened."""
    top = [line for line in section.lines if line.facts[0].phrase.key in headlines]
    rest = [line for line in section.lines if line.facts[0].phrase.key not in headlines]
    if not rest:
        # A posted bulletin is known by its heading.
        return [section]
    return [Section(say("draft.headlines"), top), Section(section.heading, rest)]


def still_needed(context: TurnlessContext[W]) -> list[Entry]:
    """The entries that a later draft, note or sheet may repeat."""
    entries = context.chronicle.entries
    secret = [entry for entry in entries if entry.readers is not None]
    needed = [*_recent(context), *secret[-_LATEST * 3 :]]
    for name in context.position.players:
        needed += [entry for entry in secret if name in (entry.readers or ())][-_LATEST:]
    kept = set(map(id, needed))
    return [entry for entry in entries if id(entry) in kept]


def _recent(context: TurnlessContext[W]) -> list[Entry]:
    oldest, entries = context.chronicle.bulletins - REMINDERS, context.chronicle.entries
    return [entry for entry in entries if entry.readers is None and entry.bulletin >= oldest]


def whispers(context: TurnlessContext[W], reader: str) -> list[Phrase]:
    own = [entry for entry in context.chronicle.entries if reader in (entry.readers or ())]
    return _headed(say("live.heading.whispers"), [_dated(context, one) for one in own[-_LATEST:]])


def owed_notes(context: TurnlessContext[W]) -> list[str]:
    """The players who have had secret news since the last bulletin."""
    chronicle = context.chronicle
    fresh = (entry for entry in chronicle.entries if entry.bulletin == chronicle.bulletins)
    return list(dict.fromkeys(name for entry in fresh for name in entry.readers or ()))


def secrets(context: TurnlessContext[W]) -> list[Phrase]:
    entries = [entry for entry in context.chronicle.entries if entry.readers is not None]
    lines = [
        say("live.secret", readers=list(one.readers or [say("gm")]), text=_dated(context, one))
        for one in entries[-_LATEST * 3 :]
    ]
    return _headed(say("live.heading.secrets"), lines)


def refusals(verdicts: Iterable[Verdict]) -> list[Phrase]:
    return _headed(say("live.heading.refused"), list(_refusals(verdicts))[-_LATEST:])


def _refusals(verdicts: Iterable[Verdict]) -> Iterator[Phrase]:
    for verdict in verdicts:
        for one in verdict.outcomes:
            if one.secret and one.obstacle:
                # A question's reason is written for the GM, and may hold another's secret.
                reason = say("live.with_gm") if one.open_question else cited(one.obstacle)
                post = PostLink(verdict.label)
                yield say("live.refused", post=post, who=one.author, words=one.words, why=reason)


def _headed(heading: Phrase, lines: Sequence[Phrase]) -> list[Phrase]:
    return [say("text", text=""), heading, *lines] if lines else []


def _dated(context: TurnlessContext[W], entry: Entry) -> Phrase:
    time = context.when(entry.time)
    if entry.post and entry.post[0].isdigit():
        return say("live.news_of_post", time=time, text=entry.phrase, post=PostLink(entry.post))
    return say("live.news", time=time, text=entry.phrase)
