"""A draft in one board's markup, cut to its length limit."""

from __future__ import annotations

import re
from collections.abc import Collection, Container, Iterator, Sequence
from dataclasses import dataclass

from adjudicator.core.drafts import Line, Section, cited
from adjudicator.core.phrases import Catalogue, Dice, Phrase, PostLink, Series, say
from adjudicator.core.reading.tokens import spelling
from adjudicator.core.record import LoggedPost, Route
from adjudicator.core.replay import Replay
from adjudicator.core.verdicts import Outcome, Status, Verdict
from parsers.markup import Markup

# Room for the line that numbers a part.
_PART_LABEL = 40


@dataclass(frozen=True, slots=True)
class Drafted:
    parts: list[str]
    # For the GM alone: questions, warnings and hints.
    asides: list[str]
    # Near the bump limit: the posts that open the next thread.
    next_thread: Sequence[str] = ()


def draft(replay: Replay, markup: Markup) -> Drafted:
    catalogue = replay.catalogue
    verdicts = list(replay.verdicts.values())
    owed = replay.game.draft([verdict.public() for verdict in verdicts])
    notices = Section(say("draft.notices"), [Line(notice, once=True) for notice in replay.notices])
    key = replay.record.public_key
    sealing = Section(None, [Line(say("sealed.key", key=key), once=True)] if key else [])
    said = _said(replay)
    sections = [notices, _off_thread(replay, said), *owed.sections, sealing]
    parts = posts(sections, catalogue, markup, said)
    asides = [*(aside for verdict in verdicts for aside in _asides(verdict)), *owed.hints]
    return Drafted(parts, [catalogue.text(aside) for aside in asides])


def with_next_thread(
    drafted: Drafted, replay: Replay, markup: Markup, count: int, limit: int
) -> Drafted:
    greeting = Section(None, [Line(say("next_thread.opening"))])
    opening = posts([greeting, *replay.game.recap()], replay.catalogue, markup)
    advice = replay.catalogue.text(say("next_thread.near", count=count, limit=limit))
    return Drafted(drafted.parts, [*drafted.asides, advice], opening)


def posts(
    sections: Sequence[Section], catalogue: Catalogue, markup: Markup, said: Container[str] = ()
) -> list[str]:
    """The sections as one post, or as several numbered ones."""
    blocks = [block for one in sections for block in _blocks(one, said, catalogue, markup)]
    parts = _pack(blocks, markup)
    if len(parts) == 1:
        return parts
    labels = (say("draft.part", number=n, total=len(parts)) for n in range(1, len(parts) + 1))
    return [f"{catalogue.text(label)}\n{part}" for label, part in zip(labels, parts, strict=True)]


def typed(phrase: Phrase, catalogue: Catalogue, markup: Markup) -> str:
    """Only links and dice come out as markup; the rest is disarmed, whoever wrote it."""
    out, text = [], ""
    for piece in catalogue.pieces(phrase):
        if isinstance(piece, str):
            text += piece
        else:
            mark = (
                markup.dice.format(*piece) if isinstance(piece, Dice) else _link(piece, catalogue)
            )
            out += [markup.plain(text), mark]
            text = ""
    return "".join([*out, markup.plain(text)])


def _link(link: PostLink, catalogue: Catalogue) -> str:
    """What is off the thread shows no number, which would count the secret entries too."""
    number = link.label.rpartition("/")[2]
    return f">>{number}" if number.isdigit() else catalogue.text(say("off_thread.link"))


def _off_thread(replay: Replay, said: Collection[str]) -> Section:
    """Rulings and withdrawals that the thread has not seen. Plain, as they are in force."""
    places: dict[str, tuple[PostLink, str]] = {}
    last = PostLink("")
    for entry in replay.record.entries:
        if isinstance(entry, LoggedPost) and entry.route is Route.THREAD:
            last = PostLink(entry.label)
        elif isinstance(entry, LoggedPost):
            places[entry.label] = last, entry.why
    lines, catalogue = [], replay.catalogue
    for label, words, outcome in replay.rulings:
        post, why = places.get(label, (PostLink(label), ""))
        values = {"post": PostLink(post.label.rpartition("/")[2]), "words": _with_links(words)}
        told = say("off_thread.reasoned" if why else "off_thread.ruling", why=why, **values)
        if outcome is None:
            # A secret ruling was never told, so neither is its withdrawal.
            if label not in places or spelling(catalogue.text(told)) in said:
                lines.append(say("off_thread.withdrawn", **values))
        elif label in places and outcome.status is Status.ACCEPTED and not outcome.secret:
            lines.append(told)
    return Section(say("off_thread.heading"), [Line(line, once=True) for line in lines])


def _with_links(words: str) -> Series:
    pieces = re.split(r">>([0-9]+)", words.rstrip("."))
    return Series("", [PostLink(piece) if at % 2 else piece for at, piece in enumerate(pieces)])


def _said(replay: Replay) -> set[str]:
    """The lines of the GM's posts. Matching on them shows what the thread has been told."""
    return {
        spelling(line.replace(" (OP)", "", 1))
        for label, verdict in replay.verdicts.items()
        if verdict.by_gm and replay.messages[label].route is Route.THREAD
        for line in replay.messages[label].post.text.splitlines()
    }


def _blocks(
    section: Section, said: Container[str], catalogue: Catalogue, markup: Markup
) -> list[str]:
    """Pieces that are never parted, each with the gap that goes before it."""
    lines = []
    for line in section.lines:
        rows = _wrap(typed(line.phrase, catalogue, markup), markup)
        if not (line.once and all(spelling(row) in said for row in rows)):
            lines += [markup.bold.format(row) if line.bold else row for row in rows]
    if lines and section.heading:
        heading = markup.bold.format(typed(section.heading, catalogue, markup))
        lines[0] = f"{heading}\n{lines[0]}"
    if section.whole and markup.length("\n".join(lines)) <= markup.limit - _PART_LABEL:
        lines = ["\n".join(lines)] if lines else []
    return [f"\n{line}" if at else f"\n\n{line}" for at, line in enumerate(lines)]


def _wrap(line: str, markup: Markup) -> list[str]:
    """Cut at spaces, short enough that a row fits a post under any heading."""
    most = markup.limit * 2 // 3
    if markup.length(line) <= most:
        return [line]
    rows, step = [""], most // 4
    words = [long[at : at + step] for long in line.split() for at in range(0, len(long), step)]
    for word in words:
        if markup.length(f"{rows[-1]} {word}") > most:
            rows.append("")
        rows[-1] = f"{rows[-1]} {word}".lstrip()
    return rows


def _pack(blocks: Sequence[str], markup: Markup) -> list[str]:
    if markup.length(whole := "".join(blocks).strip()) <= markup.limit:
        return [whole]
    parts = [""]
    for block in blocks:
        if parts[-1] and markup.length(parts[-1] + block) > markup.limit - _PART_LABEL:
            parts.append("")
        parts[-1] = (parts[-1] + block).lstrip()
    return parts


def _asides(verdict: Verdict) -> Iterator[Phrase]:
    post = PostLink(verdict.label)
    for outcome in verdict.outcomes:
        if outcome.open_question:
            yield from _question(post, outcome)
    for step in verdict.remarks:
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
