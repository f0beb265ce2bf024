"""`flag`: the factions' flags on the map."""

from __future__ import annotations

from pathlib import Path

import click

from adjudicator.cli import options
from adjudicator.cli.opening import synced
from adjudicator.cli.terminal import show
from adjudicator.errors import CannotRunError


@click.command()
@click.argument("name", required=False)
@click.argument("file", required=False, type=options.PATH)
@click.option("--hide", is_flag=True, help="Draw a star in place of that player's flag.")
@click.option("--show", "unhide", is_flag=True, help="Draw a hidden flag again.")
@options.offline
@click.pass_obj
def flag(
    config: Path, name: str | None, file: Path | None, hide: bool, unhide: bool, offline: bool
) -> None:
    """List the flags on the map, or replace or hide a player's."""
    from adjudicator.app import flags

    if bool(name) != bool(file or hide or unhide) or (hide and (unhide or file)):
        raise CannotRunError("Give a player's name with a picture's file, --hide or --show.")
    with synced(config, offline=offline) as session:
        replay = session.replay()
        if not replay.rulebook.has_flags:
            raise CannotRunError("This game draws no flags. Metro does.")
        if name:
            flags.change(session.store, replay, name, file, hidden=hide)
        show(flags.listed(session.store, replay))
