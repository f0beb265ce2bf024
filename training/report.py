"""How the parts of posts were read in training, by models that had not seen their writers."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace

from adjudicator.reading.model import deciding
from training.corpus import TRAIN
from training.trying import Tried

_BARS = (0.7, 0.8, 0.9, 0.95)


def grade(one: Tried, bar: float | None = None) -> str:
    forms = replace(one.forms, sure=bar, surer=max(bar, one.forms.surer)) if bar else one.forms
    best = deciding.taken(one.candidates, one.rows, one.chances, forms, one.manner)
    if one.left_to_grammar:
        best = next(at for at, found in enumerate(one.candidates) if found.as_written)
    if best is None or one.candidates[best].result.status == "question":
        return "right" if one.must_ask else "asked"
    return "right" if best == one.right else "wrong"


def summary(tried: Sequence[Tried]) -> Iterator[str]:
    for source in dict.fromkeys(one.source for one in tried):
        own = [one for one in tried if one.source == source]
        listed = [one for one in own if one.right < len(one.candidates)]
        first = sum(one.chances[one.right] >= max(one.chances[:-1]) for one in listed)
        among = f"right among the candidates {len(listed) / len(own):.1%}"
        yield f"{source}: {len(own)} parts; {among}, first {first / len(own):.1%}"
        for bar in (None, *_BARS) if source == TRAIN else (None,):
            tally = Counter(grade(one, bar) for one in own)
            shares = (f"{tally[k] / len(own):.1%} {k}" for k in ("right", "asked", "wrong"))
            yield f"  {f'with a bar of {bar}' if bar else 'as set'}: {', '.join(shares)}"


def misses(tried: Sequence[Tried]) -> Iterator[str]:
    for one in tried:
        if (kind := grade(one)) != "right":
            kind += " by the grammar" * one.left_to_grammar
            yield f"{one.source} {kind}: {one.thread} {one.label}: {' '.join(one.text.split())}"
            lacking = " (no candidate)" * (one.right == len(one.candidates))
            yield f"    meant: {' '.join(one.twin.split())}{lacking}"
            ranked = sorted(zip(one.chances, one.candidates, strict=False), key=lambda p: -p[0])
            for chance, found in ranked[:2]:
                words = " ".join(found.plans[0].words.split()) if found.plans else ""
                result = " ".join([found.result.status, *found.result.signs])
                yield f"    {chance:.2f} {result}{' as written' * found.as_written}: {words}"
