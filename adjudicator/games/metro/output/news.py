"""A turn's news, sorted for a reader: headlines, the rest by faction, sums and rulings."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from adjudicator.engine import drafts
from adjudicator.engine.drafts import Line
from adjudicator.engine.results import Fact
from adjudicator.engine.verdicts import Step, Verdict
from adjudicator.text.phrases import Phrase, PostLink, Series, as_phrase, say

# By weight, the greatest first.
_HEADLINES = (
    *("crown.won", "faction.out", "capital.fell", "d6.prize", "d6.found", "super.struck"),
    *("super.revolt", "blast.destroyed_station", "blast.stripped", "water.flooded"),
    *("threat.emptied", "cult.joined", "cult.ended", "battle.defence", "raid.fought"),
    *("law.passed", "law.failed", "law.in_force", "law.proposed", "war.declared"),
    *("treaty.broken", "treaty.signed", "raid.pack", "found.done", "annex.done"),
)
# Told in the same line as the headline before them.
_SEQUELS = frozenset(
    (
        *("battle.taken", "battle.held", "battle.tied", "capital.sacked", "capital.ruined"),
        *("raid.beaten", "raid.lost", "raid.spared", "raid.wrecked", "cult.took"),
        *("explore.won", "explore.lost", "explore.settled", "explore.declined"),
        *("explore.too_poor", "super.razed", "super.cleansed", "found.late", "found.no_flag"),
    )
)
_CLEARINGS = ("explore.begun", "explore.crossing")
_INCOME = "turn.income"


class News(NamedTuple):
    headlines: list[Line]
    by_faction: list[Line]
    sums: list[Line]
    rulings: list[Line]


class _Post(NamedTuple):
    """One post's news. Each headline comes with its sequels."""

    verdict: Verdict
    headlines: list[list[Phrase]]
    rest: list[Phrase]


def sorted_out(
    verdicts: Sequence[Verdict], queue: Sequence[str], close: Iterable[Step] = (), *, once: bool
) -> News:
    """`close` is what the end of the turn does. With `once`, posts do not share a line, since
    the thread may have been told of some of them.
    """
    posts = [_parted(one, drafts.news_of(one)) for one in verdicts]
    weighed: list[tuple[int, Line]] = []
    for post in posts:
        for story in post.headlines:
            line = Line(_headline(post, story), once=once, facts=_facts(post.verdict, story))
            weighed.append((_HEADLINES.index(story[0].key), line))
    sums = [
        Line(drafts.about(post.verdict, _sum(one)), once=once, facts=_facts(post.verdict, [one]))
        for post in posts
        for one in drafts.news_of(post.verdict)
        if _total(one) is not None or "throw" in one.values
    ]
    by_faction, rulings = _by_faction(posts, queue, once), _rulings(posts, once)
    for phrase in (step.phrase for step in close if step.news):
        line = Line(say("draft.sentence", text=phrase))
        if phrase.key in _HEADLINES:
            weighed.append((_HEADLINES.index(phrase.key), line))
        else:
            (sums if phrase.key == _INCOME else by_faction).append(line)
    weighed.sort(key=lambda one: one[0])
    return News([line for _, line in weighed], by_faction, sums, rulings)


def _parted(verdict: Verdict, news: Iterable[Phrase]) -> _Post:
    post = _Post(verdict, [], [])
    for phrase in news:
        if phrase.key in _HEADLINES:
            post.headlines.append([phrase])
        elif phrase.key in _SEQUELS and post.headlines:
            post.headlines[-1].append(phrase)
        else:
            post.rest.append(phrase)
    return post


def _facts(verdict: Verdict, phrases: Iterable[Phrase]) -> tuple[Fact, ...]:
    return tuple(Fact(verdict.label, one) for one in phrases)


def _total(phrase: Phrase) -> object:
    strength = as_phrase(phrase.values.get("strength"))
    return strength.values.get("total") if strength else None


def _sum(phrase: Phrase) -> Phrase:
    return say("sum.stalk", **phrase.values) if "throw" in phrase.values else phrase


def _without_sum(phrase: Phrase) -> Phrase:
    total = _total(phrase)
    return phrase if total is None else Phrase(phrase.key, {**phrase.values, "strength": total})


def _headline(post: _Post, story: list[Phrase]) -> Phrase:
    verdict, (first, *sequels) = post.verdict, map(_without_sum, story)
    is_battle = first.key == "battle.defence" and bool(sequels)
    names_faction = is_battle or first.key in ("capital.fell", "faction.out")
    if is_battle:
        end, *sequels = sequels
        # The GM's skip settles a battle too, and then the post is not the defender's.
        skips = [one.values["who"] for one in post.rest if one.key == "slot.answer_skipped"]
        holder = next(iter(skips), verdict.author)
        first = say(f"headline.{end.key}", **first.values, **end.values, holder=holder)
    elif first.key == "raid.fought":
        first = say("headline.raid", **first.values)
    elif first.key == "raid.pack":
        number = [one for one in post.headlines if one[0].key == first.key].index(story)
        begun = [_without_sum(one) for one in post.rest if one.key in _CLEARINGS][number:]
        if begun:
            first = say("headline.clearing", **begun[0].values, pack=first)
    elif first.key == "capital.fell":
        first = say("headline.capital", **first.values)
    text = Series("; ", [first, *sequels])
    if names_faction:
        return say("draft.about_gm", post=PostLink(verdict.label), text=text)
    return drafts.about(verdict, text)


def _by_faction(posts: Sequence[_Post], queue: Sequence[str], once: bool) -> list[Line]:
    shared: dict[tuple[str, str], list[_Post]] = {}
    for post in (one for one in posts if one.rest and not one.verdict.by_gm):
        shared.setdefault((str(post.verdict.author), post.verdict.label * once), []).append(post)
    places = {name: place for place, name in enumerate(queue)}
    return [
        _line(shared[key], once)
        for key in sorted(shared, key=lambda one: places.get(one[0], len(places)))
    ]


def _line(posts: Sequence[_Post], once: bool) -> Line:
    text = Series("; ", [_without_sum(one) for post in posts for one in post.rest])
    links = Series(" ", [PostLink(post.verdict.label) for post in posts])
    return Line(
        say("draft.about", post=links, who=posts[0].verdict.author, text=text),
        once=once,
        facts=tuple(fact for post in posts for fact in _facts(post.verdict, post.rest)),
    )


def _rulings(posts: Iterable[_Post], once: bool) -> list[Line]:
    return [
        Line(
            drafts.about(post.verdict, Series("; ", list(map(_without_sum, post.rest)))),
            once=once,
            facts=_facts(post.verdict, post.rest),
        )
        for post in posts
        if post.rest and post.verdict.by_gm
    ]
