"""What the posts just before one have done, for «ей же», «там же» and «я тоже».

Only what the whole thread knows is used.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import islice

from adjudicator.engine.court import Court
from adjudicator.engine.messages import Message
from adjudicator.engine.record import Route
from adjudicator.engine.verdicts import Verdict
from adjudicator.reading.model.background import Background
from adjudicator.reading.model.mentions import Name
from adjudicator.text.phrases import Phrase, Series

_POSTS_REMEMBERED = 12


def with_recent_posts(background: Background, court: Court, message: Message) -> Background:
    labels = islice(court.verdicts.places, max(message.place - _POSTS_REMEMBERED, 0), message.place)
    recent = [court.verdicts[one].public() for one in labels if _is_in_thread(court, one)][::-1]
    own = [one for one in recent if one.player and one.player == message.player]
    others = [one for one in recent if one.player not in (None, message.player)]
    roles = {
        "own last": [one for one in own if one.outcomes][:1],
        "previous": others[:1],
        "answered": [court.verdicts[one].public() for one in message.links[:3] if one],
    }
    facts = [*background.facts]
    for last in recent[:1]:
        facts.append(f"follows {'GM' if last.by_gm else 'himself' if last in own else 'another'}")
    ties: dict[str, list[str]] = {}
    for role, posts in roles.items():
        for post in posts:
            facts += (f"{role} {deed}" for deed in _deeds(post))
            for name in dict.fromkeys(named := _named(post)):
                ties.setdefault(name, []).append(f"in {role}")
            facts += [f"{role} names him"] * (message.player in named and post not in own)
    speakers = dict.fromkeys(one.player or "" for one in others)
    for place, speaker in enumerate(islice(speakers, 2)):
        ties.setdefault(speaker, []).append(f"spoke {place}")

    def tied(name: Name) -> Name:
        # A name with no ties is one that must not be guessed at.
        more = name.ties and ties.get(name.spelling)
        return name._replace(ties=(*name.ties, *more)) if more else name

    names = {sense: tied(name) for sense, name in background.names.items()}
    return replace(background, facts=facts, names=names)


def _is_in_thread(court: Court, label: str) -> bool:
    return label in court.verdicts and court.messages[label].route is Route.THREAD


def _deeds(post: Verdict) -> Sequence[str]:
    if post.by_gm:
        return ["GM"]
    told = (one.key for outcome in post.outcomes for one in phrases_in(outcome.reading)[:2])
    return [post.status.value, *told]


def _named(post: Verdict) -> list[str]:
    found = (one for outcome in post.outcomes for one in _parts(outcome.reading))
    return [one for one in found if isinstance(one, str)]


def phrases_in(value: object) -> list[Phrase]:
    """A phrase, and those inside it."""
    return [one for one in _parts(value) if isinstance(one, Phrase)]


def _parts(value: object) -> Iterator[object]:
    yield value
    if isinstance(value, Phrase):
        inner: Sequence[object] = list(value.values.values())
    else:
        inner = (
            value.items if isinstance(value, Series) else value if isinstance(value, list) else ()
        )
    for one in inner:
        yield from _parts(one)
