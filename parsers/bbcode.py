"""The transcript's BB markup, in and out."""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence

from parsers.post import BOLD, ITALIC, QUOTE, SPOILER, STRUCK, UNDERLINE, Roll, Span, tidy

_TAGS = {"spoiler": SPOILER, "s": STRUCK, "b": BOLD, "i": ITALIC, "u": UNDERLINE}
_PIECE = re.compile(
    r"""\\(?P<literal>[\[\#>\\])
      | \[(?P<close>/?)(?P<tag>(?i:spoiler|[sbiu]))\]
      | \#\#(?P<dice>[0-9]+d[0-9]+(?:[+-][0-9]+)?)\#\#
      | (?P<quote>^>(?!>[0-9]))
      | (?P<newline>\r?\n)""",
    re.VERBOSE | re.MULTILINE,
)
_SPECIAL = re.compile(r"[\[\\]|#(?=#|$)")


def read(text: str, rolls: Iterable[Roll]) -> tuple[Span, ...]:
    pieces = list(_PIECE.finditer(text))
    paired = _paired_tags(pieces)
    thrown = iter(rolls)
    depth = dict.fromkeys(_TAGS.values(), 0)
    spans: list[Span] = []
    style = at = 0
    for index, piece in enumerate(pieces):
        spans.append(Span(text[at : piece.start()], style))
        at = piece.end()
        if index in paired:
            bit = _TAGS[piece["tag"].lower()]
            depth[bit] += -1 if piece["close"] else 1
            style = style | bit if depth[bit] else style & ~bit
        elif piece["dice"] and (roll := next(thrown, None)):
            spans.append(Span("", style, roll))
        elif piece["newline"]:
            style &= ~QUOTE
            spans.append(Span("\n", style))
        else:
            style |= QUOTE if piece["quote"] else 0
            spans.append(Span(piece["literal"] or piece[0], style))
    spans.append(Span(text[at:], style))
    return tidy(spans)


def _paired_tags(pieces: Sequence[re.Match[str]]) -> set[int]:
    """As on the boards, a tag with no partner is plain text."""
    paired: set[int] = set()
    opened: dict[str, list[int]] = {tag: [] for tag in _TAGS}
    for index, piece in enumerate(pieces):
        if piece["tag"]:
            waiting = opened[piece["tag"].lower()]
            if not piece["close"]:
                waiting.append(index)
            elif waiting:
                paired |= {waiting.pop(), index}
    return paired


def write(spans: Iterable[Span]) -> str:
    out: list[str] = []
    open_tags: list[str] = []
    line_start, quoting = True, False

    def restyle(style: int) -> None:
        while any(not style & _TAGS[tag] for tag in open_tags):
            out.append(f"[/{open_tags.pop()}]")
        for tag, bit in _TAGS.items():
            if style & bit and tag not in open_tags:
                open_tags.append(tag)
                out.append(f"[{tag}]")

    for text, style, roll in spans:
        for piece in [""] if roll else filter(None, re.split("(\n)", text)):
            if piece == "\n":
                restyle(style)
                out.append(piece)
                line_start, quoting = True, False
                continue
            if bool(style & QUOTE) != quoting:
                # The transcript quotes whole lines only; a board may quote part of one.
                quoting = not quoting
                out.append(("" if line_start else "\n") + (">" if quoting else ""))
                piece = piece.removeprefix(">") if quoting else piece
                line_start = True
            restyle(style)
            piece = f"##{roll.dice}##" if roll else _SPECIAL.sub(r"\\\g<0>", piece)
            if line_start and piece.startswith(">") and (quoting or not re.match(">>[0-9]", piece)):
                piece = "\\" + piece
            out.append(piece)
            line_start = line_start and not piece
    restyle(0)
    return "".join(out)
