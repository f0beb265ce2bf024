"""The GM exports a game, and a player replays it."""

from __future__ import annotations

import sys
from dataclasses import replace
from pathlib import Path

import click

from adjudicator.cli import opening, options
from adjudicator.cli.opening import synced
from adjudicator.cli.terminal import show, show_json, tell
from adjudicator.errors import CannotRunError


@click.command()
@options.out("bundle.json")
@options.offline
@click.pass_obj
def export(config: Path, out: Path, offline: bool) -> None:
    """Write a public bundle, from which any player can replay the game."""
    from adjudicator.app import bundle, export

    with synced(config, offline=offline) as session:
        bundle.save(out, export.bundle(session))
    tell([f"Wrote {out}. A player checks it with: adjudicator replay {out.name} THREAD"])


@click.command()
@click.argument("path", metavar="BUNDLE", type=options.PATH)
@click.argument("threads", metavar="[SOURCE]...", nargs=-1)
@click.option("--explain", "post", metavar="POST", help="Show how that post was judged.")
@click.option("--json", "as_json", is_flag=True, help="Print what `state --json` would.")
@click.pass_obj
def replay(
    config: Path, path: Path, threads: tuple[str, ...], post: str | None, as_json: bool
) -> None:
    """Judge a bundle anew and compare it with the threads. Exits 1 if they differ."""
    from adjudicator.app import bundle, replay_bundle
    from adjudicator.config.config_file import board_settings
    from adjudicator.outputs import evidence, explain, state

    if post and as_json:
        raise CannotRunError("--explain prints text. Leave out either it or --json.")
    game, (own, network) = bundle.load(path), board_settings(config)
    theirs = game.options
    reading = replace(
        own,
        timezone=theirs.timezone,
        trust_rolls=theirs.trust_rolls,
        order_mark=theirs.order_mark,
        roll_markup=theirs.roll_markup,
    )
    copies = [(source, opening.thread(source, reading, network).posts) for source in threads]
    result = replay_bundle.compare(game, copies)
    if as_json:
        found = {"mismatches": result.mismatches, "unconfirmed": result.unconfirmed}
        told = {key: evidence.lines(some, result.replay.catalogue) for key, some in found.items()}
        show_json(state.as_json(result.replay) | told)
    else:
        show(explain.explain(result.replay, post) if post else result.lines())
    sys.exit(1 if result.mismatches else 0)
