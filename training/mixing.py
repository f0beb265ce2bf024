"""Talk on other subjects, put among a game's posts."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from random import Random

from training.corpus import CHATTER, Thread


def with_chatter(games: Sequence[Thread], chatter: Sequence[str], seed: int) -> list[Thread]:
    return [
        _with_chatter(game, chatter[at :: len(games)], Random(f"{seed} {game.name}"))
        for at, game in enumerate(games)
    ]


def _with_chatter(game: Thread, chatter: Sequence[str], chance: Random) -> Thread:
    """Each remark stands in bold where some player gave an order."""
    retold = defaultdict(list, {number: list(told) for number, told in game.retold.items()})
    posts = enumerate(game.entries, 1)
    orders = [number for number, post in posts if post.get("plain") and post["by"] != "GM"]
    for said in chatter:
        post = game.entries[(number := chance.choice(orders)) - 1]
        signed = {key: post[key] for key in ("by", "trip") if key in post}
        retold[number].append(signed | {"text": f"[b]{said}[/b]", "plain": "", "source": CHATTER})
    return replace(game, retold=retold)
