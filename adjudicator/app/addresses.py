"""Where a reader can see a thread or a post on its board."""

from __future__ import annotations

import re
from urllib.parse import urlsplit

from adjudicator.config.config_file import Config
from adjudicator.fetch.sources import is_url
from adjudicator.store.database import Store
from parsers.boards import BOARDS

# A forum names the thread in the query, where a session's key may stand too.
_PUBLIC_QUERY = re.compile(r"(?:id|t|f|p|topic|showtopic|thread|threadid|page|start)=[\d.]+")
_PAGE_HOSTS = {"a.4cdn.org": "boards.4chan.org"}
_URL = re.compile(r"\b[a-z][a-z0-9]*://\S*[^\s:.,)]", re.IGNORECASE)


def without_keys(text: str) -> str:
    """The text with no password or session's key in its addresses."""

    def public(found: re.Match[str]) -> str:
        scheme, _, rest = found[0].partition("://")
        place, _, query = re.sub(r"^[^/]*@", "", rest).partition("#")[0].partition("?")
        kept = "&".join(filter(_PUBLIC_QUERY.fullmatch, re.split("[&;]", query)))
        return f"{scheme}://{place}" + (f"?{kept}" if kept else "")

    return _URL.sub(public, text)


class Addresses:
    def __init__(self, config: Config, store: Store) -> None:
        self._boards = {row["number"]: BOARDS[row["board"]] for row in store.threads()}
        known = store.sources()
        # A thread that is now read from a saved copy keeps the address that it had.
        self.threads: dict[int, str] = {
            known[source]["thread"]: self._page(source, known[source]["thread"])
            for source in (*known, *reversed(config.threads))
            if source in known and is_url(source)
        }

    def post(self, thread: int, number: int) -> str | None:
        """None for a thread known only from files. On some forums it is the thread's address."""
        page = self.threads.get(thread)
        if not page or self._boards[thread].paged:
            return (self._forum_post(thread) or "").replace("{0}", str(number)) or page
        return f"{page}#{'p' * self._is_4chan(thread)}{number}"

    def any_post(self) -> str | None:
        """The address of post `{0}`, if the whole game is on one forum that has such addresses."""
        first, *others = {self._forum_post(thread) for thread in self._boards} or [None]
        return None if others else first

    def _forum_post(self, thread: int) -> str | None:
        page = self.threads.get(thread)
        return self._boards[thread].post_url(page) if page else None

    def _is_4chan(self, thread: int) -> bool:
        return self._boards[thread].name.startswith("yotsuba")

    def _page(self, source: str, thread: int) -> str:
        parts = urlsplit(without_keys(source))
        path = parts.path
        if path.endswith(".json") and self._boards[thread].live:
            path = path.removesuffix(".json") + ("" if self._is_4chan(thread) else ".html")
        return parts._replace(
            netloc=_PAGE_HOSTS.get(parts.netloc, parts.netloc), path=path
        ).geturl()
