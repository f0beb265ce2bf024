"""The command line. Each command imports what it needs, to keep start-up short."""

from __future__ import annotations

import atexit
import gc
import sys
from collections.abc import Sequence

from adjudicator.cli import bundles, checking, serving, terminal, watching
from adjudicator.cli.commands import adjudicator
from adjudicator.core.errors import CannotRunError

adjudicator.add_command(bundles.export)
adjudicator.add_command(bundles.replay)
adjudicator.add_command(checking.check)
adjudicator.add_command(watching.watch)
adjudicator.add_command(watching.follow)
adjudicator.add_command(serving.serve)


def main(arguments: Sequence[str] | None = None) -> None:
    """Run one command and exit: 0 done, 1 `verify` has findings, 2 could not run."""
    terminal.use_utf8()
    # A replay makes many objects and frees few, so frequent collection only wastes time.
    gc.set_threshold(200_000, 20, 20)
    atexit.register(gc.freeze)
    try:
        adjudicator.main(arguments, prog_name="adjudicator")
    except CannotRunError as error:
        terminal.tell([f"Error: {error}"])
        sys.exit(2)
