"""What players are shown: `card` and `page`."""

from __future__ import annotations

from pathlib import Path

import click

from adjudicator.cli.opening import synced
from adjudicator.cli.terminal import show_parts


@click.command()
@click.argument("name")
@click.option("--offline", is_flag=True, help="Use what is stored; fetch nothing.")
@click.pass_obj
def card(config: Path, name: str, offline: bool) -> None:
    """Print what a player has and may order, ready to post. It holds no secret."""
    from adjudicator.app.gm_entries import player_named
    from adjudicator.outputs import cards

    with synced(config, offline=offline) as session:
        replay, markup = session.replay(), session.markup
        found = cards.card(replay, player_named(replay, name), markup)
        show_parts(cards.posts(found, replay.catalogue, markup))
