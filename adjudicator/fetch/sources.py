"""A source, which is a URL or a saved file, to its bytes."""

from __future__ import annotations

from dataclasses import dataclass, field
from pathlib import Path

from adjudicator.disk import files
from adjudicator.errors import CannotRunError
from adjudicator.fetch.network import Copy, Network
from parsers.board import Options, Page, UnreadableError
from parsers.post import Post
from parsers.sources import read_posts, split_page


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

    def reject(self, copy: Copy, fault: UnreadableError) -> None:
        if not copy.url:
            raise CannotRunError(
                f"Cannot read {self.name} as a thread: {fault}. Give a thread's address or its "
                "saved page; a forum needs [forum] in the config."
            ) from fault
        self._faults[copy.url] = str(fault)


def read_whole(
    name: str, options: Options, network: Network | None = None
) -> tuple[Page, list[Post]]:
    source = Source(name, network or Network())
    while True:
        copy = source.copy()
        assert copy
        try:
            page = split_page(copy.data, options)
            return page, read_posts(page, options)
        except UnreadableError as fault:
            source.reject(copy, fault)
