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
    if arguments is None and not {"watch", "serve"} & set(sys.argv):
        # A replay makes many objects and frees few, and this process ends with the command.
        gc.disable()
        atexit.register(gc.freeze)
    try:
        adjudicator.main(arguments, prog_name="adjudicator")
    except CannotRunError as error:
        terminal.tell([f"Error: {error}"])
        sys.exit(2)
