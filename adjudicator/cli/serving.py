"""The command that opens the GM's desk."""

from __future__ import annotations

import os
import sys
from pathlib import Path

import click

from adjudicator.cli.terminal import can_ask, show, tell


@click.command()
@click.option(
    "--port",
    type=click.IntRange(0, 65535),
    default=8642,
    show_default=True,
    metavar="N",
    help="The port on 127.0.0.1; 0 takes any free one.",
)
@click.option("--no-browser", is_flag=True, help="Do not open the desk in a browser.")
@click.pass_obj
def serve(config: Path, port: int, no_browser: bool) -> None:
    """Serve the GM's desk, to this machine only. With no config, it offers to start a game."""
    from adjudicator.desk import server

    with server.opened(config, port, tell) as desk:
        show([desk.url])
        tell(["Open that address in a browser. Ctrl+C stops."])
        if can_ask() and sys.stdout.isatty() and not no_browser:
            _open_in_browser(desk.url)
        desk.watch()
    tell(["Stopped."])


def _open_in_browser(url: str) -> None:
    import webbrowser

    # With no display, as over SSH, a text browser would take the terminal.
    if sys.platform != "linux" or {"DISPLAY", "WAYLAND_DISPLAY", "BROWSER"} & set(os.environ):
        webbrowser.open(url)
