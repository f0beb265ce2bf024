"""A source, which is a URL or a saved file, to its bytes."""

from __future__ import annotations

from dataclasses import dataclass, field
from datetime import UTC, datetime
from pathlib import Path

from adjudicator.disk import files
from adjudicator.errors import CannotRunError
from adjudicator.fetch.network import Copy, Network
from parsers.board import UnreadableError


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
        """None if the board says that the thread is as it was."""
        if not is_url(self.name):
            return Copy(files.read_bytes(self.folder / self.name))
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
