"""Bots play Metro on the Moscow map: `python -m benchmarks.metro_games [--style NAME]`.

Prints what the games came to, and exits 1 if any showed a fault.
"""

from __future__ import annotations

import argparse
import sys
from collections import Counter
from collections.abc import Iterator, Sequence
from statistics import median
from typing import Any

from adjudicator.games.metro.state.position import CROWNS, IDEOLOGIES
from adjudicator.games.metro.verbs import ORDERS
from benchmarks.metro_bots.ledger import Career, events
from benchmarks.metro_bots.match import Match
from benchmarks.metro_bots.style import STYLES

FEWEST, MOST = 5, 12


def transcript(seed: int = 0, factions: int = 8, turns: int = 60) -> dict[str, Any]:
    """One game under the default rules and start, as a thread. Its GM's trip is `!GameMaster`."""
    return Match(seed, factions).play(turns).thread.transcript()


def crowns(careers: Sequence[Career]) -> Iterator[str]:
    for crown in CROWNS:
        turns = [one.crowns[crown] for one in careers if crown in one.crowns]
        seekers = [crown in one.crowns for one in careers if one.aim == crown]
        when = f"; first at turn {min(turns)}, median {median(turns):g}" if turns else ""
        yield f"{crown}: {len(turns)} won, {sum(seekers)} by the {len(seekers)} who sought it{when}"


def fortunes(name: str, careers: Sequence[Career]) -> str:
    if not careers:
        return f"{name}: none"
    starved = sum(one.starved for one in careers) / max(1, sum(one.turns for one in careers))
    return (
        f"{name}: {len(careers)} factions, {sum(one.out for one in careers)} out, "
        f"{sum(bool(one.crowns) for one in careers)} crowned, "
        f"median {median(one.stations for one in careers):g} stations at the end, "
        f"starving in {starved:.1%} of turns, "
        f"largest stock {max(one.largest_stock for one in careers)}"
    )


def fights(told: Counter[str]) -> Iterator[str]:
    wins = {
        "raids beaten off": ("raid.beaten", "raid.fought"),
        "attacks won": ("battle.taken", "battle.defence"),
        "explorations won": ("explore.won", "explore.rolled"),
    }
    yield from (f"{name}: {told[won]} of {told[of]}" for name, (won, of) in wins.items())
    yield f"D6 found: {told['d6.found']} in {told['d6.found'] + told['d6.missed']} searches"
    yield ", ".join(f"{key} {n}" for key, n in told.most_common() if key.startswith("out: "))


def summary(
    careers: Sequence[Career], carried_out: Counter[str], refused: Counter[str]
) -> Iterator[str]:
    yield from crowns(careers)
    yield fortunes("all", careers)
    for name, inside in (("inside the ring", True), ("outside the ring", False)):
        yield fortunes(name, [one for one in careers if one.inside_ring == inside])
    for ideology in IDEOLOGIES:
        yield fortunes(ideology, [one for one in careers if one.ideology == ideology])
    yield "carried out: " + ", ".join(f"{verb} {n}" for verb, n in carried_out.most_common())
    rest = [verb for verb in ORDERS if not carried_out[verb]]
    yield "only refused: " + (", ".join(verb for verb in rest if refused[verb]) or "none")
    yield "never posted: " + (", ".join(verb for verb in rest if not refused[verb]) or "none")


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=20)
    parser.add_argument("--turns", type=int, default=60)
    parser.add_argument("--seed", type=int, default=0, help="that of the first game")
    parser.add_argument("--style", choices=STYLES, default="fair")
    asked = parser.parse_args()
    careers: list[Career] = []
    carried_out, refused, told = Counter[str](), Counter[str](), Counter[str]()
    posts = faults = 0
    for seed in range(asked.seed, asked.seed + asked.games):
        size = FEWEST + seed % (MOST - FEWEST + 1)
        match = Match(seed, size, STYLES[asked.style]).play(asked.turns)
        found, length = match.audit(), len(match.thread.entries)
        won = Counter(crown for one in match.ledger.values() for crown in one.crowns)
        print(f"seed {seed}: {size} factions, {length} posts, crowns: {', '.join(won) or 'none'}")
        print("".join(f"  FAULT {fault}\n" for fault in found), end="", flush=True)
        careers += match.ledger.values()
        carried_out += match.scribe.carried_out
        refused += match.scribe.refused
        told += events(match.thread.verdicts.values())
        posts, faults = posts + length, faults + len(found)
    print("", *summary(careers, carried_out, refused), *fights(told), sep="\n")
    print(f"{posts} posts, {faults} faults")
    return int(bool(faults))


if __name__ == "__main__":
    sys.exit(main())
