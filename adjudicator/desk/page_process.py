"""The players' page, kept current by another process: drawing its maps would slow every click."""

from __future__ import annotations

import subprocess
import sys
from pathlib import Path

from adjudicator.app import players_page, verifying
from adjudicator.app.session import Session
from adjudicator.errors import CannotRunError

# The exit status of a run that has left some maps for the next.
_UNFINISHED = 3


class PageKeeper:
    def __init__(self, config: Path) -> None:
        self._config, self.is_due = config, False
        self._run: subprocess.Popen[bytes] | None = None

    def tick(self) -> None:
        if self._run and self._run.poll() is not None:
            self.is_due, self._run = self.is_due or self._run.returncode == _UNFINISHED, None
        if self.is_due and not self._run:
            # -P keeps the game's folder off the import path.
            command = [sys.executable, "-P", "-m", __name__, str(self._config.resolve())]
            self.is_due, self._run = False, subprocess.Popen(command, stdout=subprocess.DEVNULL)

    def wait(self) -> None:
        if self._run:
            self._run.wait()

    def stop(self) -> None:
        if self._run:
            self._run.terminate()
            self._run.wait()


def _write(config: Path) -> int:
    try:
        with Session.open(config) as session:
            replay = session.replay()
            checked = verifying.verify(session, replay=replay)
            return 0 if players_page.keep_current(session, replay, checked, config) else _UNFINISHED
    except CannotRunError as error:
        print(f"Error: {error}", file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        return 0


if __name__ == "__main__":
    sys.exit(_write(Path(sys.argv[1])))
