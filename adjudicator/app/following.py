"""Moving a game on to its next thread."""

from __future__ import annotations

import re
from collections.abc import Callable, Sequence
from functools import cache
from pathlib import Path

from msgspec import Struct

from adjudicator.config import editing
from adjudicator.config.config_file import Config
from adjudicator.engine.messages import own_words
from adjudicator.engine.record import LoggedPost
from adjudicator.engine.ruling_index import RulingIndex
from adjudicator.errors import CannotRunError
from adjudicator.fetch import sources
from adjudicator.fetch.threads import read_thread
from adjudicator.reading.patterns import pattern
from adjudicator.store import log, threads
from adjudicator.store.database import Store
from parsers.board import Options, Page
from parsers.sources import first_post

_THREAD_URL = re.compile(r"https?://[^\s<>\"«»]+?/(?:res|thread)/(\d{1,15})(?:\.html|\.json|/)?")
_LINK = re.compile(r">>(\d{1,15})")
_VOUCHED = "followed thread"


class _MayLink(Struct, frozen=True):
    """A quick test for a post of the GM's that may link the next thread."""

    gm: tuple[str, ...]
    thread: int
    # Only an address shows where a bare number leads.
    has_address: bool

    @classmethod
    def of(cls, config: Config, thread: int) -> _MayLink:
        return cls(config.settings.gm, thread, bool(_THREAD_URL.match(config.threads[-1])))

    def __call__(self, entry: LoggedPost) -> bool:
        if entry.thread != self.thread or entry.post.trip not in self.gm:
            return False
        text = entry.post.text
        return "://" in text or (self.has_address and bool(_in_lower_case().search(text.lower())))


@cache
def _in_lower_case() -> re.Pattern[str]:
    """Ignoring case makes a search several times slower."""
    return re.compile(pattern("next_thread").pattern)


def next_thread(config: Config, posts: Sequence[LoggedPost], thread: int) -> str | None:
    """The thread that the GM has linked from the last one, if the game does not have it yet."""
    return _linked(config, posts, list(filter(_MayLink.of(config, thread), posts)))


def next_thread_in(config: Config, index: RulingIndex, thread: int) -> str | None:
    """The same, with no second look at posts that the index has been searched for."""
    return _linked(config, index.thread_posts(), index.posts_where(_MayLink.of(config, thread)))


def _linked(
    config: Config, posts: Sequence[LoggedPost], likely: Sequence[LoggedPost]
) -> str | None:
    if not likely:
        return None
    opener = next(one for one in posts if one.thread == likely[0].thread)
    known = {entry.post.id for entry in posts}
    listed = {found[0] for source in config.threads if (found := _THREAD_URL.match(source))}
    # The opening post links rules and past threads, so it does not count.
    for entry in (one for one in reversed(likely) if one.label != opener.label):
        text = own_words(entry.post, bold_only=False)
        urls = [found[0] for found in _THREAD_URL.finditer(text) if int(found[1]) not in known]
        here = _THREAD_URL.match(config.threads[-1])
        if here and pattern("next_thread").search(text):
            later = (
                n for n in _LINK.findall(text) if int(n) not in known and int(n) > int(here[1])
            )
            urls += [here[0][: here.start(1)] + n + here[0][here.end(1) :] for n in later]
        if fresh := [url for url in urls if url not in listed]:
            return fresh[-1]
    return None


def follow(config: Config, store: Store, source: str, agree: Callable[[str], bool]) -> bool:
    """Add a thread to the config, keeping its comments, once it has proved readable.

    `agree` is given a warning if the thread may be another game's. False if it then declines.
    """
    listed = [
        one if sources.is_url(one) else str((config.folder / one).resolve())
        for one in config.threads
    ]
    if not sources.is_url(source):
        source = str(Path(source).resolve())
    is_listed = source in listed
    already = CannotRunError(f"{source} is already in {config.path}. Run `adjudicator draft`.")
    if is_listed and sources.is_url(source):
        raise already
    page = read_thread(source, config.options, config.network, most_pages=1).page
    is_stored = threads.find(store, page, config.options) is not None
    # A listed file may have had the next thread saved over it.
    if is_listed and (is_stored or not store.threads()):
        raise already
    reason = None if is_stored else doubt(config, store, page)
    if reason and not agree(warning(source, reason)):
        return False
    store.set_note(_VOUCHED, _opening(page, config.options))
    if not is_listed:
        with editing.edited(config.path) as document:
            document["game"]["threads"].append(source)
    return True


def doubt(config: Config, store: Store, page: Page) -> str | None:
    """Why a thread that is new to the game may not be its next, if there is a reason."""
    stored, gm = log.posts(store), config.settings.gm
    last = [one.post for one in stored if one.thread == stored[-1].thread]
    if not last:
        return None
    opener = first_post(page, config.options)
    if opener.trip not in gm:
        return "its opening post is not the GM's"
    if opener.time < last[0].time:
        return "it began before the game's last thread did"
    text, told = opener.text, " ".join(post.text for post in last[1:] if post.trip in gm)
    if pattern("next_thread").search(text) or _names(text, last[0].id) or _names(told, opener.id):
        return None
    return "neither it nor the game's last thread speaks of the other"


def warning(source: str, doubt: str) -> str:
    return (
        f"{source} may not be this game's thread: {doubt}. Its posts count as the game's, and may "
        "close the turn. To take it out again, remove it from `threads` in the config and run "
        "`adjudicator sync --rejudge`."
    )


def is_vouched_for(store: Store, page: Page, options: Options) -> bool:
    """The GM has named this very thread to `follow`."""
    return store.note(_VOUCHED) == _opening(page, options)


def _opening(page: Page, options: Options) -> str:
    opener = first_post(page, options)
    return f"{opener.id} {opener.time.isoformat()}"


def _names(text: str, thread: int) -> bool:
    # In a thread that starts at 1, as every transcript does, «>>1» is its own opening post.
    return thread > 1 and bool(re.search(rf"(?:>>|/){thread}\b", text))
