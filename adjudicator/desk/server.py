"""`serve`: the desk on loopback, with its schedule in the main thread, where signals arrive."""

from __future__ import annotations

import gc
import logging
import signal
import socket
import threading
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

from waitress.server import create_server

from adjudicator.app.session import Session
from adjudicator.desk import app
from adjudicator.desk.context import MOST_UPLOAD_BYTES
from adjudicator.desk.polling import DeskWatcher
from adjudicator.desk.snapshots import Snapshots
from adjudicator.errors import CannotRunError
from adjudicator.store.database import now

_HOST = "127.0.0.1"
_TICK_SECONDS = 0.5
# A long game is many objects that live long, and by default they are gone through too often.
GC_THRESHOLDS = 50_000, 20, 20


class Served(NamedTuple):
    url: str
    watcher: DeskWatcher

    def watch(self) -> None:
        while True:
            self.watcher.tick(now())
            time.sleep(_TICK_SECONDS)


@contextmanager
def opened(config: Path, port: int, tell: Callable[[Iterable[str]], None]) -> Iterator[Served]:
    """Serves in the background. SIGINT or SIGTERM ends the block quietly."""
    if config.exists():
        with Session.open(config) as session:
            tell(f"Warning: {warning}" for warning in session.sync(offline=True).warnings)
    gc.set_threshold(*GC_THRESHOLDS)
    snapshots = Snapshots(config)
    watcher = DeskWatcher(config, snapshots, tell)
    # Requests wait their turn while a long game is replayed, and that is no news.
    logging.getLogger("waitress.queue").setLevel(logging.ERROR)
    listening = _listen(port)
    # The desk refuses a large upload in words; this only bounds what is spooled before that.
    limits = {"max_request_body_size": 2 * MOST_UPLOAD_BYTES, "threads": 8}
    server = create_server(app.create(config, snapshots, watcher), sockets=[listening], **limits)
    threading.Thread(target=server.run, daemon=True).start()
    with suppress(KeyboardInterrupt):
        for number in (signal.SIGINT, signal.SIGTERM):
            signal.signal(number, signal.default_int_handler)
        yield Served(f"http://{_HOST}:{listening.getsockname()[1]}/", watcher)
    watcher.page.stop()


def _listen(port: int) -> socket.socket:
    try:
        return socket.create_server((_HOST, port))
    except OSError as error:
        cause = str(error.strerror).partition(" (")[0]
        raise CannotRunError(
            f"Cannot listen on port {port}: {cause}. If a desk is already open there, use it; "
            "or choose another with --port."
        ) from error
