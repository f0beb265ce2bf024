"""`python -m training [GAME ...]` trains the models that ship in the package."""

from __future__ import annotations

import argparse
import gc
import os
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path

# The matrices are small, and more threads would only wait for each other.
os.environ["OPENBLAS_NUM_THREADS"] = "1"

from adjudicator.reading.model import weights
from training import report
from training.train import train

_GAMES = ("metro", "nomic", "ravnica", "bloodsquad")
_PACKAGES = Path(__file__).resolve().parent.parent / "adjudicator" / "games"


def _train(options: argparse.Namespace, game: str) -> str:
    # Millions of small objects live to the end, and collecting would go through them many times.
    gc.set_threshold(200_000, 50, 1000)
    trained = train(game, options.seed, options.share)
    lines = [game, *report.summary(trained.tried)]
    lines.append(f"{len(trained.unlabelled)} twins are not made of the forms")
    if options.misses:
        odd = (f"unlabelled, {n} times: {twin}" for twin, n in Counter(trained.unlabelled).items())
        found = "\n".join([*odd, *report.misses(trained.tried)])
        (options.misses / f"{game}.txt").write_text(found, "utf-8")
    if options.share == 1:
        (_PACKAGES / game / "data" / weights.FILE).write_bytes(weights.packed(trained.networks))
    return "\n".join(lines)


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m training", description=__doc__)
    parser.add_argument("game", nargs="*", default=_GAMES)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--misses", type=Path, help="write each game's misses into this folder")
    parser.add_argument("--share", type=float, default=1, help="of the games; keeps no model")
    options = parser.parse_args()
    with ProcessPoolExecutor() as pool:
        for lines in pool.map(partial(_train, options), options.game):
            print(lines)


if __name__ == "__main__":
    main()
