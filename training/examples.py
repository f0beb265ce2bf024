"""What one post teaches: choices among options, with the right ones marked."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from adjudicator.reading.model.forms import TEXT, TITLE, UNCLEAR
from adjudicator.reading.model.options import Cell, Option, Options
from adjudicator.reading.model.ranking import Result, Row
from adjudicator.reading.tokens import spelling
from adjudicator.text.phrases import Catalogue, Series
from training.corpus import RETOLD, SCRIPTED
from training.labels import Label, Labeller
from training.playing import Pair


class Choice(NamedTuple):
    among: Sequence[int]
    right: Sequence[int]


class Example(NamedTuple):
    items: Sequence[Sequence[str]]
    # Each option's cells.
    options: Sequence[Sequence[Cell]]
    choices: Sequence[Choice]
    # What each option scores before the network adds to it.
    priors: Sequence[float] = ()


def meant(pair: Pair) -> Result:
    """What the twin comes to, with none of the post's own words around it."""
    return pair.study.tried(pair.twin, pair.plain)


def label_of(pair: Pair) -> tuple[Label | None, bool]:
    """With whether it is the twin's own. If not, it is how the referee words the twin's orders."""
    options, background = pair.study.options, pair.study.background
    if pair.unclear:
        return [(UNCLEAR, {})], True
    # A case's post may have an order's very words, and other words that take them back.
    is_bare = not pair.twin or pair.plain.post.text.strip() == pair.twin
    own = Labeller(pair.twin, options.forms, background).label()
    if own is not None and is_bare:
        return own, True
    if (result := meant(pair)).status == "ignored":
        return [], True
    if own is not None:
        return own, True
    if result.status == "question":
        # A rule case's post is its own twin, and the case wants that question.
        is_own_twin = pair.plain.post == pair.study.message.post
        return ([(UNCLEAR, {})], True) if is_own_twin else (None, False)
    pieces = Catalogue(pair.study.package).pieces(Series(". ", result.readings))
    told = Labeller("".join(map(str, pieces)), options.forms, background).label() or None
    return told, bool(told) and options.forms.as_told


def of_plans(options: Options, label: Label, *, exact: bool) -> Example:
    # An unclear post may well hold an order's words, so it says nothing of the other forms.
    forms = [UNCLEAR, *options.forms.by_name.values()][: 1 if (UNCLEAR, {}) in label else None]
    every = [one for form in forms for one in options.of_form(form)]
    every.append(Option(None, []))
    given = [form.name for form, _ in label]
    others = [at for at, one in enumerate(every) if one.value not in given]
    choices = [Choice(others, [len(every) - 1])]
    for name in given:
        if right := [at for at, one in enumerate(every) if one.value == name]:
            choices.append(Choice([*others, *right], right))
    for found, right in _details(options, label, exact=exact):
        start = len(every)
        choices.append(Choice(range(start, start + len(found)), [start + at for at in right]))
        every += found
    return Example(options.items, [one.cells for one in every], choices)


def _details(
    options: Options, label: Label, *, exact: bool
) -> Iterator[tuple[list[Option], list[int]]]:
    """Each detail's options, and the places of the right ones."""
    for form, details in label:
        for slot in form.slots:
            found = options.of_slot(form, slot)
            same = spelling if slot.kind in (TEXT, TITLE) else str
            wanted = {same(value) for value in details.get(slot.name, ())}
            right = [at for at, one in enumerate(found) if one.value and same(one.value) in wanted]
            is_said = any(found[at].words for at in right)
            if slot.optional and not (wanted and (is_said or (exact and slot.kind == "number"))):
                right.append(len(found) - 1)
            is_sure = exact or not slot.optional or not wanted
            if right and is_sure and len(found) > len(right):
                yield found, right


def marked(example: Example, source: str) -> Example:
    """Scripted games and retellings have more traps and odd moves than real games have. A feature
    that no real post has lets the network put that down to them.
    """
    if source not in (SCRIPTED, RETOLD):
        return example
    return example._replace(items=[[*item, f"Z{source}"] for item in example.items])


def of_ranks(rows: Sequence[Row], right: int) -> Example:
    every = range(len(rows))
    items, priors = [row.features for row in rows], [row.prior for row in rows]
    return Example(items, [[(at, "")] for at in every], [Choice(every, [right])], priors)
