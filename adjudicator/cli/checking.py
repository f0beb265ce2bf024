"""`check`."""

from __future__ import annotations

from pathlib import Path

import click

from adjudicator.cli import options
from adjudicator.cli.opening import synced
from adjudicator.cli.terminal import show


@click.command()
@click.argument("text")
@click.option("--as", "name", required=True, metavar="NAME", help="The player who posts it, or GM.")
@click.option("--private", is_flag=True, help="As a private message, not in the open thread.")
@options.offline
@click.pass_obj
def check(config: Path, text: str, name: str, private: bool, offline: bool) -> None:
    """Say how an order would be read and judged now. The order is not stored."""
    from adjudicator.app import check_order

    with synced(config, offline=offline) as session:
        show(check_order.check(session, text, name, private=private))
