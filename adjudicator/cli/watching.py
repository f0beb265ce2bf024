"""The commands that keep up with a live game."""

from __future__ import annotations

from pathlib import Path

import click

from adjudicator.cli.terminal import agrees, tell
from adjudicator.errors import CannotRunError


@click.command()
@click.pass_obj
def watch(config: Path) -> None:
    """Poll the threads, keeping the draft and the report current in files."""
    from adjudicator.app import watch

    watch.watch(config, tell)


@click.command()
@click.argument("source", required=False)
@click.pass_obj
def follow(config: Path, source: str | None) -> None:
    """Add the game's next thread to the config; by default the one that the GM has linked."""
    from adjudicator.app import following
    from adjudicator.app.session import Session
    from adjudicator.store import log

    with Session.open(config) as session:
        if not source:
            session.sync()
            for thread in session.store.threads()[-1:]:
                posts = log.posts(session.store)
                source = following.next_thread(session.config, posts, thread["number"])
        if not source:
            raise CannotRunError("The GM has linked no new thread. Name it: adjudicator follow URL")
        added = following.follow(session.config, session.store, source, _agree)
    tell(
        [f"Added {source} to {config}. Next: adjudicator draft" if added else "Nothing was added."]
    )


def _agree(warning: str) -> bool:
    tell([f"Warning: {warning}"])
    return agrees()
