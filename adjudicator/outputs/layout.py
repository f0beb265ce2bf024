"""Sections as posts in one board's markup, cut to its length limit."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache
from typing import Any, NamedTuple

from adjudicator.engine.drafts import Line, Section
from adjudicator.engine.record import post_number
from adjudicator.text.phrases import Catalogue, Dice, Phrase, PostLink, Series, say
from parsers.markup import Markup, without_addresses

# Room for the line that numbers a part.
_PART_LABEL = 48
_STOP = re.compile(r"(?:[!?;…]|\.(?![0-9])|(?<![0-9])\.)+\s*")


class Block(NamedTuple):
    """Text that is never parted, with the gap that goes before it."""

    text: str
    # Its rows without bold, and the lines that begin in it.
    rows: list[str]
    lines: list[Line]


def posts(sections: Sequence[Section], catalogue: Catalogue, markup: Markup) -> list[str]:
    """The sections as one post, or as several numbered ones."""
    return texts(parts(sections, catalogue, markup), catalogue, markup)


def parts(sections: Sequence[Section], catalogue: Catalogue, markup: Markup) -> list[list[Block]]:
    laid = [(one, _blocks(one, catalogue, markup)) for one in sections]
    blocks = [block for _, some in laid for block in some]
    if markup.length(_text(blocks)) <= markup.limit:
        return [blocks]

    def fit(some: Sequence[Block]) -> bool:
        return markup.length(_text(some)) <= markup.limit - _PART_LABEL

    packed: list[list[Block]] = [[]]
    opening = [block for one, some in laid if one.opens_turn for block in some]
    for block in (block for one, some in laid if not one.opens_turn for block in some):
        if packed[-1] and not fit([*packed[-1], block]):
            packed.append([])
        packed[-1].append(block)
    for block in opening:
        if not fit([*packed[-1], block]):
            packed.append([])
        packed[-1].append(block)
    return packed


def within(
    most: int, sections: Sequence[Section], catalogue: Catalogue, markup: Markup
) -> list[Section]:
    """Less the last of the lines that may wait, as many as make the post longer than `most`."""
    kept = [replace(one, lines=[]) if one.may_wait else one for one in sections]
    waiting = [(at, line) for at, one in enumerate(sections) if one.may_wait for line in one.lines]
    laid = [_blocks(one, catalogue, markup) for one in kept] if waiting else []
    for at, line in waiting:
        longer = replace(kept[at], lines=[*kept[at].lines, line])
        laid[at] = _blocks(longer, catalogue, markup)
        if len(_text([block for some in laid for block in some])) >= most:
            break
        kept[at] = longer
    return kept


def texts(packed: Sequence[Sequence[Block]], catalogue: Catalogue, markup: Markup) -> list[str]:
    """Each part has some bold, so that no later config makes its plain text count."""
    if len(packed) == 1:
        return [_text(packed[0])]
    labels = (say("draft.part", number=at + 1, total=len(packed)) for at in range(len(packed)))
    return [
        f"{markup.bold.format(catalogue.text(label))}\n{_text(part)}"
        for label, part in zip(labels, packed, strict=True)
    ]


class _ThisLine:
    """A line as a key. Its values cannot be hashed, so only the very same line will match."""

    def __init__(self, line: Line) -> None:
        self.line = line

    def __hash__(self) -> int:
        return id(self.line)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, _ThisLine) and other.line is self.line


def rows(line: Line, catalogue: Catalogue, markup: Markup) -> list[str]:
    return list(_rows(_ThisLine(line), catalogue, markup))


# A draft's line is measured, laid out and then noted as offered.
@lru_cache(maxsize=256)
def _rows(this: _ThisLine, catalogue: Catalogue, markup: Markup) -> list[str]:
    line = this.line
    if line.bold:
        # A ruling is kept as the GM would type it.
        ruling = typed(_unbroken(line.phrase), catalogue.literal, markup)
        return _wrap(without_addresses(ruling), markup)
    text = typed(line.shown or line.phrase, catalogue, markup)
    return list(map(markup.inert, _wrap(text, markup)))


def _unbroken(value: object) -> Any:
    """A name in a bold line must not end its sentence and begin another."""
    if isinstance(value, Phrase):
        return Phrase(value.key, {name: _unbroken(one) for name, one in value.values.items()})
    if isinstance(value, dict):
        return {name: one if name == "key" else _unbroken(one) for name, one in value.items()}
    if isinstance(value, Series):
        return Series(value.separator, _unbroken(list(value.items)))
    if isinstance(value, list):
        return list(map(_unbroken, value))
    return (
        _STOP.sub(" ", value).strip() if isinstance(value, str) and _STOP.search(value) else value
    )


def _text(blocks: Sequence[Block]) -> str:
    return "".join(block.text for block in blocks).strip()


def _blocks(section: Section, catalogue: Catalogue, markup: Markup) -> list[Block]:
    blocks = [
        Block("\n" + (markup.bold.format(row) if line.bold else row), [row], [line] * (not at))
        for line in section.lines
        for at, row in enumerate(rows(line, catalogue, markup))
    ]
    if not blocks:
        return []
    if section.folded and markup.spoiler:
        blocks = _folded(blocks, markup.spoiler, markup)
    if section.heading:
        heading = typed(_unbroken(section.heading), catalogue.literal, markup)
        blocks[0] = _joined([Block(f"\n{markup.bold.format(heading)}", [heading], []), blocks[0]])
    blocks[0] = blocks[0]._replace(text=f"\n{blocks[0].text}")
    if section.whole and markup.length(_text(blocks)) <= markup.limit - _PART_LABEL:
        return [_joined(blocks)]
    return blocks


def _folded(blocks: list[Block], spoiler: str, markup: Markup) -> list[Block]:
    """One spoiler if it can be. Only a tag is sure to reach over the end of a line."""
    if spoiler.startswith("[") and markup.length(_text(blocks)) <= markup.limit * 2 // 3:
        blocks = [_joined(blocks)]
    return [one._replace(text="\n" + spoiler.format(one.text[1:])) for one in blocks]


def _joined(blocks: Sequence[Block]) -> Block:
    return Block(
        "".join(block.text for block in blocks),
        [row for block in blocks for row in block.rows],
        [line for block in blocks for line in block.lines],
    )


def typed(phrase: Phrase, catalogue: Catalogue, markup: Markup) -> str:
    """Only links and dice come out as markup; the rest is disarmed, whoever wrote it."""
    out, text = [], ""
    for piece in catalogue.pieces(phrase):
        if isinstance(piece, str):
            text += piece
        else:
            mark = (
                markup.dice.format(piece.number, piece.sides)
                if isinstance(piece, Dice)
                else _link(piece, catalogue, markup)
            )
            out += [markup.plain(text), mark]
            text = ""
    return "".join([*out, markup.plain(text)])


def _link(link: PostLink, catalogue: Catalogue, markup: Markup) -> str:
    """What is off the thread shows no number, which would count the secret entries too."""
    number = post_number(link.label)
    return markup.link(number) if number.isdigit() else catalogue.text(say("off_thread.link"))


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
