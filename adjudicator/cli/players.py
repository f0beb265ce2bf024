"""What players are shown: `card` and `page`."""

from __future__ import annotations

from pathlib import Path

import click

from adjudicator.cli import options
from adjudicator.cli.opening import synced
from adjudicator.cli.terminal import show_parts, tell


@click.command()
@click.argument("name")
@options.offline
@click.pass_obj
def card(config: Path, name: str, offline: bool) -> None:
    """Print what a player has and may order, ready to post. It holds no secret."""
    from adjudicator.app.player_names import player_named
    from adjudicator.outputs import cards

    with synced(config, offline=offline) as session:
        replay, markup = session.replay(), session.markup
        found = cards.card(replay, player_named(replay, name), markup)
        show_parts(cards.posts(found, replay.catalogue, markup))


@click.command()
@options.out("game.html")
@options.offline
@click.pass_obj
def page(config: Path, out: Path, offline: bool) -> None:
    """Write the players' page: one file that loads nothing and holds no secret."""
    from adjudicator.app import players_page, verifying
    from adjudicator.disk import files

    with synced(config, offline=offline) as session:
        players_page.check_place(session, config, out)
        replay = session.replay()
        made = players_page.make(session, replay, verifying.verify(session, replay=replay))
        files.write_text(out, made.text)
        tell([f"Wrote {out}: put it where the players can get it."])
        if not (session.rulebook.played_in_the_open or replay.record.public_key):
            tell(["Its sealing form has no key. Run `adjudicator seal-page` once, and this again."])
