"""A source, which is a URL or a saved file, to its bytes."""

from __future__ import annotations

import time
from dataclasses import dataclass, field
from datetime import UTC, datetime
from pathlib import Path

from adjudicator.disk import files
from adjudicator.errors import CannotRunError
from adjudicator.fetch.network import Copy, Network
from parsers.board import UnreadableError

_SECOND = 10**9


def is_url(source: str) -> bool:
    return source.lower().startswith(("http://", "https://"))


@dataclass(slots=True)
class Source:
    """A board may serve a thread at several addresses. Ask again after rejecting a copy."""

    name: str
    network: Network = field(default_factory=Network)
    folder: Path = Path()
    # The copy that is stored, and whether this is the thread in which the game now goes on.
    last: Copy | None = None
    current: bool = True
    # By address: an HTTP status, or why the reply was no thread.
    _faults: dict[str, int | str] = field(default_factory=dict)

    def copy(self) -> Copy | None:
        """None if the board or the file system says that the thread is as it was."""
        if not is_url(self.name):
            tag = _tag(path := self.folder / self.name)
            is_known = tag and self.last and self.last.etag == tag
            return None if is_known else Copy(files.read_bytes(path), etag=tag)
        from adjudicator.fetch import boards

        return boards.thread(self.name, self.last, self.network, self._faults, current=self.current)

    def saved(self) -> datetime | None:
        """When a file was saved. None for an address, whose page is served now."""
        path = self.folder / self.name
        if is_url(self.name) or not path.is_file():
            return None
        return datetime.fromtimestamp(path.stat().st_mtime, UTC)

    def reject(self, copy: Copy, fault: UnreadableError) -> None:
        if not copy.url:
            raise CannotRunError(
                f"Cannot read {self.name} as a thread: {fault}. Give a thread's address or its "
                "saved page; a forum of no known engine needs [forum] in the config."
            ) from fault
        self._faults[copy.url] = str(fault)


def _tag(path: Path) -> str | None:
    """What any change to the file alters. None while it is so new that one might not."""
    try:
        found = path.stat()
    except (OSError, ValueError):
        return None
    times = found.st_mtime_ns, found.st_ctime_ns
    # Some file systems count time in steps of two seconds.
    step = _SECOND // 10 if found.st_mtime_ns % _SECOND else 2 * _SECOND
    is_settled = path.is_file() and time.time_ns() - max(times) > step
    return " ".join(map(str, (found.st_ino, found.st_size, *times))) if is_settled else None
