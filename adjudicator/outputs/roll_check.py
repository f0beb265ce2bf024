"""Checking a finished game's hidden rolls from the thread alone."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from adjudicator.engine import hidden
from adjudicator.engine.messages import own_words
from adjudicator.errors import CannotRunError
from parsers.post import Post


class Checked(NamedTuple):
    lines: list[str]
    honest: bool


def check(posts: Sequence[Post], gm: Sequence[str], seed: str | None) -> Checked:
    texts = [(post.id, own_words(post, bold_only=False)) for post in posts if post.trip in gm]
    hashes = [(id, _digits(one)) for id, text in texts for one in hidden.POSTED_HASH.findall(text)]
    if not hashes:
        raise CannotRunError(
            f"No post under {', '.join(gm)} holds the seed's hash. "
            "Give every thread of the game, and name the GM's trip with --gm."
        )
    seeds = [_digits(one) for _, text in texts for one in hidden.POSTED_SEED.findall(text)]
    if not (seed := seed or next(reversed(seeds), None)):
        raise CannotRunError("The GM has not posted the seed yet. If you have it, give --seed.")
    first, promised = hashes[0]
    if hidden.commitment(seed) != promised:
        return Checked([f"WRONG: the seed does not match the hash in post {first}."], False)
    lines, wrong = [f"The seed matches the hash in post {first}."], 0
    rolls = dict.fromkeys(one for _, text in texts for one in hidden.POSTED_ROLL.findall(text))
    for event, sides, posted in rolls:
        true = hidden.face(seed, event, int(sides))
        wrong += true != int(posted)
        verdict = "ok" if true == int(posted) else f"WRONG: the GM posted {posted}"
        lines.append(f"{event} d{sides} = {true} {verdict}")
    return Checked([*lines, f"Rolls checked: {len(rolls)}. Wrong: {wrong}."], not wrong)


def _digits(spaced: str) -> str:
    return "".join(spaced.split())
