"""Posts and drafts as HTML. Every tag is made here, and all text in them is escaped."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator

from markupsafe import Markup as Html

from parsers import post as styles
from parsers.markup import Markup, printable, without_addresses
from parsers.post import Roll, Span

_LINK = re.compile(r">>((?:[0-9]{1,9}/|[mr])?[0-9]{1,18})")
_WRAPPERS = {
    styles.BOLD: Html("<b>{}</b>"),
    styles.ITALIC: Html("<i>{}</i>"),
    styles.STRUCK: Html("<s>{}</s>"),
    styles.UNDERLINE: Html("<u>{}</u>"),
    styles.SPOILER: Html('<span class="spoiler">{}</span>'),
    styles.QUOTE: Html('<span class="quote">{}</span>'),
}


def link(label: str) -> Html:
    return Html('<a href="#post-{0}" data-post="{0}">&gt;&gt;{0}</a>').format(label)


def linked(text: str) -> Html:
    pieces = _LINK.split(printable(text))
    return Html().join(link(piece) if at % 2 else piece for at, piece in enumerate(pieces))


def post(spans: Iterable[Span]) -> Html:
    return Html().join(map(_span, spans))


def _span(span: Span) -> Html:
    html = _roll(span.roll) if span.roll else linked(span.text)
    for style, wrapper in _WRAPPERS.items():
        html = wrapper.format(html) if span.style & style else html
    return html


def _roll(roll: Roll) -> Html:
    result = " ".join(map(str, roll.faces)) if roll.faces else roll.total
    return Html('<span class="dice">{}: <b>{}</b></span>').format(roll.dice, result)


def draft_lines(text: str, markup: Markup) -> Iterator[tuple[str, bool]]:
    """Each line without the spoiler's marks, and whether it lies under one."""
    opening, _, closing = (markup.spoiler or "").partition("{}")
    folded = False
    for line in text.splitlines():
        if opening and not folded and line.startswith(opening):
            line, folded = line.removeprefix(opening), True
        closes = folded and line.endswith(closing)
        yield line.removesuffix(closing) if closes else line, folded
        folded = folded and not closes


def draft_line(line: str, markup: Markup) -> Html:
    """As the board will show it. A draft's other markup is bold lines, links and dice."""
    line = without_addresses(line)
    before, after = markup.bold.format("\0").split("\0")
    if line.startswith(before) and line.endswith(after):
        # An order mark is not markup: the board shows it.
        shown = line if markup.mark else line.removeprefix(before).removesuffix(after)
        return Html("<b>{}</b>").format(_with_dice(shown, markup))
    return _with_dice(line, markup)


def _with_dice(text: str, markup: Markup) -> Html:
    asked = re.escape(markup.dice).replace(re.escape("{}"), "[0-9]+")
    return Html().join(
        Html('<span class="dice">{}</span>').format(piece) if at % 2 else linked(piece)
        for at, piece in enumerate(re.split(f"({asked})", text))
    )
