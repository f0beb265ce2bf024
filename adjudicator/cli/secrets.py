"""Commands for the GM's hidden dice and for sealed orders."""

from __future__ import annotations

import sys
from pathlib import Path

import click

from adjudicator.cli import opening, options
from adjudicator.cli.terminal import show, tell
from adjudicator.errors import CannotRunError


@click.command()
@click.option("--reveal", is_flag=True, help="Print the seed itself. Only after the game.")
@click.pass_obj
def seed(config: Path, reveal: bool) -> None:
    """Print the hash of the seed behind the GM's hidden dice."""
    from adjudicator.app.session import Session
    from adjudicator.engine import hidden

    with Session.open(config) as session:
        show([session.store.seed if reveal else hidden.commitment(session.store.seed)])


@click.command()
@click.argument("threads", metavar="SOURCE...", nargs=-1, required=True)
@click.option("--gm", multiple=True, metavar="TRIP", help="By default the opening post's trip.")
@click.option("--seed", help="The seed, if the GM has not posted it in the thread.")
@click.pass_obj
def check_rolls(
    path: Path, threads: tuple[str, ...], gm: tuple[str, ...], seed: str | None
) -> None:
    """Check a finished game's hidden rolls. Needs no config. Exits 1 if one is wrong."""
    from adjudicator.config import config_file
    from adjudicator.outputs import roll_check

    settings = config_file.board_settings(path)
    posts = [post for source in threads for post in opening.thread(source, *settings).posts]
    trips = gm or tuple(filter(None, [posts[0].trip]))
    if not trips:
        raise CannotRunError("The opening post has no trip. Name the GM's with --gm TRIP.")
    checked = roll_check.check(posts, trips, seed)
    show(checked.lines)
    sys.exit(0 if checked.honest else 1)


@click.command()
@options.out("seal.html")
@click.pass_obj
def seal_page(config: Path, out: Path) -> None:
    """Write the page with which players seal orders. Makes the GM's key on first use."""
    from adjudicator.app import seals
    from adjudicator.app.session import Session
    from adjudicator.disk import files

    with Session.open(config) as session:
        key = seals.key_path(session.config)
        files.write_text(out, seals.page(session.store, key, session.config.language))
    tell([f"Wrote {out}: give it to the players. Back up {key}, and show it to nobody."])
