"""The command line. Each command imports what it needs, to keep start-up short."""

from __future__ import annotations

import gc
import os
import sys
from collections.abc import Sequence
from contextlib import suppress

from adjudicator.cli import (
    bundles,
    checking,
    flags,
    house_rules,
    learning_rolls,
    players,
    rulings,
    secrets,
    serving,
    terminal,
    watching,
)
from adjudicator.cli.commands import adjudicator
from adjudicator.errors import CannotRunError

for _command in (
    *(bundles.export, bundles.replay, checking.check, flags.flag, house_rules.house_rule),
    *(learning_rolls.learn_roll, players.card, players.page, rulings.rule, rulings.inbox),
    *(secrets.seed, secrets.check_rolls, secrets.seal_page, serving.serve),
    *(watching.watch, watching.follow),
):
    adjudicator.add_command(_command)


def main(arguments: Sequence[str] | None = None) -> None:
    """Run one command and exit: 0 done, 1 `verify` has findings, 2 could not run."""
    terminal.use_utf8()
    try:
        adjudicator.main(arguments, prog_name="adjudicator")
    except CannotRunError as error:
        terminal.tell([f"Error: {error}"])
        sys.exit(2)


def run() -> None:
    """`main` as a process of its own. A replay makes many objects and frees few, so a command
    that ends by itself neither collects them nor frees them one by one at the end.
    """
    # The reader's matrices are small, and more threads would only wait for each other.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    if {"watch", "serve"} & set(sys.argv):
        main()
    gc.disable()
    try:
        main()
    except SystemExit as ended:
        with suppress(OSError):
            for stream in filter(None, (sys.stdout, sys.stderr)):
                stream.flush()
            os._exit(ended.code if isinstance(ended.code, int) else int(bool(ended.code)))
        raise
