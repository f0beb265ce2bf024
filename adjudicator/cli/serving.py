"""The command that opens the GM's desk."""

from __future__ import annotations

from pathlib import Path

import click

from adjudicator.cli.terminal import show, tell


@click.command()
@click.option(
    "--port",
    type=click.IntRange(0, 65535),
    default=8642,
    show_default=True,
    metavar="N",
    help="The port on 127.0.0.1; 0 takes any free one.",
)
@click.pass_obj
def serve(config: Path, port: int) -> None:
    """Watch the threads and serve the GM's desk, to this machine only."""
    from adjudicator.desk import server

    with server.opened(config, port, tell) as desk:
        show([desk.url])
        tell(["Open that address in a browser. Ctrl+C stops."])
        desk.watch()
    tell(["Stopped."])
