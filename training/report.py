"""How the parts of posts were read in training, by models that had not seen their writers."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence

from training.train import Tried


def grade(one: Tried, bar: float | None = None) -> str:
    best = max(range(len(one.candidates)), key=one.chances.__getitem__)
    if one.left_to_grammar:
        best = next(at for at, found in enumerate(one.candidates) if found.as_written)
    elif one.chances[best] < (bar or one.forms.sure_enough(one.candidates[best].forms)):
        return "right" if one.must_ask else "asked"
    if one.candidates[best].result.status == "question":
        return "right" if one.must_ask else "asked"
    return "right" if best == one.right else "wrong"


def summary(tried: Sequence[Tried]) -> Iterator[str]:
    for name, is_corpus in ("corpus", True), ("cases", False):
        own = [one for one in tried if one.thread.is_corpus == is_corpus]
        if not own:
            continue
        among = sum(one.right < len(one.candidates) for one in own) / len(own)
        first = sum(
            one.chances[one.right] >= max(one.chances[:-1]) and one.right < len(one.candidates)
            for one in own
        )
        yield f"{name}: {len(own)} parts; right among the candidates {among:.1%}, first {first / len(own):.1%}"
        for bar in (None, 0.7, 0.8, 0.9, 0.95) if is_corpus else (None,):
            tally = Counter(grade(one, bar) for one in own)
            shares = (
                f"{tally[kind] / len(own):.1%} {kind}" for kind in ("right", "asked", "wrong")
            )
            yield f"  {f'with a bar of {bar}' if bar else 'as set'}: {', '.join(shares)}"


def misses(tried: Sequence[Tried]) -> Iterator[str]:
    for one in tried:
        if (kind := grade(one)) != "right":
            source = "corpus" if one.thread.is_corpus else "case"
            kind += " by the grammar" * one.left_to_grammar
            yield f"{source} {kind}: {one.thread.name} {one.label}: {' '.join(one.text.split())}"
            yield f"    meant: {one.twin}{'' if one.right < len(one.candidates) else ' (no candidate)'}"
            ranked = sorted(zip(one.chances, one.candidates, strict=False), key=lambda p: -p[0])
            for chance, found in ranked[:2]:
                words = found.plans[0].words if found.plans else "as written"
                yield f"    {chance:.2f} {found.result.status} {' '.join(found.result.signs)}: {words}"
