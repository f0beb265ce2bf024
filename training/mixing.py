"""More posts to learn from, made of the corpus's own."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from random import Random

from training.corpus import Entry, Thread

_SHARE_JOINED = 0.3


def with_more(games: Sequence[Thread], chatter: Sequence[str], seed: int) -> list[Thread]:
    return [
        _with_more(game, chatter[at :: len(games)], Random(f"{seed} {game.name}"))
        for at, game in enumerate(games)
    ]


def _with_more(game: Thread, chatter: Sequence[str], chance: Random) -> Thread:
    retold = defaultdict(list, {number: list(told) for number, told in game.retold.items()})
    earlier: dict[tuple[str, str], list[Entry]] = defaultdict(list)
    orders = []
    for number, post in enumerate(game.entries, 1):
        for text, twin in ("text", "plain"), ("private", "plain_private"):
            if post.get(twin) and post["by"] != "GM":
                orders.append(number)
                # A player's first post may be his founding, which stands alone.
                others = [one for one in earlier[post["by"], text][1:] if "rolls" not in one]
                if others and chance.random() < _SHARE_JOINED:
                    both = chance.sample([post, chance.choice(others[-6:])], 2)
                    joined = {
                        key: _joined([one[key] for one in both], chance) for key in (text, twin)
                    }
                    signed = {key: post[key] for key in ("by", "trip", "rolls") if key in post}
                    retold[number].append(signed | {"text": "", "plain": ""} | joined)
                earlier[post["by"], text].append(post)
    for said in chatter:
        post = game.entries[(number := chance.choice(orders)) - 1]
        signed = {key: post[key] for key in ("by", "trip") if key in post}
        retold[number].append(signed | {"text": f"[b]{said}[/b]", "plain": ""})
    return replace(game, retold=retold)


def _joined(texts: Sequence[str], chance: Random) -> str:
    """Two orders in one post, and now and then in one sentence."""
    first, second = texts
    if first.endswith(".[/b]") and second.startswith("[b]") and chance.random() < 0.5:
        return f"{first.removesuffix('.[/b]')}, {second[3].lower()}{second[4:]}"
    return f"{first}\n{second}"
