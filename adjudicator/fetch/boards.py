"""Finding a thread on its board: its data, else its page, else the board's archive."""

from __future__ import annotations

from datetime import UTC, datetime

from adjudicator.fetch.http import PASSING, Browser, Reply, TransferError
from adjudicator.fetch.network import Copy, FetchError, Network, NoThreadError, ThreadGoneError
from parsers.boards import BOARDS
from parsers.sources import IS_BROWSER_CHECK, is_browser_check

_SAVED_PAGE = "save the page from a browser, and put that file in `threads` for the address"
_AS_BROWSER = "or copy that browser's `cookies` and `user_agent` into [network]"
_GONE, _REFUSED = (404, 410), (401, 403, 451)


def thread(
    source: str, last: Copy | None, network: Network, faults: dict[str, int | str], *, current: bool
) -> Copy | None:
    """The first copy from an address that is not among `faults`; None if nothing has changed."""
    page = source.partition("#")[0]
    twins = [url for board in BOARDS.values() for url in board.data_urls(page)]
    live = [*([last.url] if last and last.url else []), *twins, page]
    archived = [url for board in BOARDS.values() for url in board.archive_urls(page)]
    # The address that last gave the thread.
    known = last.url if last and last.url else page
    try:
        with Browser.open(network, page, current=current) as browser:
            for url in dict.fromkeys([*live, *archived]):
                if url in faults:
                    continue
                if url not in live and _blocked(faults[page]) and faults[known] not in _GONE:
                    break
                conditions = _conditions(last) if last and url == last.url else {}
                # A stored thread that the game has left is not worth waiting for.
                reply = browser.get(url, conditions, retry=current or not last)
                if reply.status == 304 and last:
                    return None
                _check_not_busy(source, reply)
                faults[url] = IS_BROWSER_CHECK if _is_disguised_check(reply) else reply.status
                if reply.status == 200:
                    tags = (reply.headers.get(name) for name in ("ETag", "Last-Modified"))
                    return Copy(reply.body, url, *tags)
    except TransferError as error:
        raise FetchError(
            f"Cannot fetch {source}: {error}. Check the address and the network, and try again."
        ) from error
    if faults[known] in _GONE and faults[page] in _REFUSED:
        # 4chan shows its pages to browsers alone, so only its data can tell that a thread has died.
        raise ThreadGoneError(
            f"Cannot fetch {source}: its data is gone (HTTP {faults[known]}), and the board "
            f"refuses its page (HTTP {faults[page]}). If the thread has died, add the next with "
            f"`adjudicator follow URL`. If not, {_SAVED_PAGE}."
        )
    # Data that could not be read tells more than a page that was not there.
    unread = (fault for url in live if isinstance(fault := faults[url], str))
    raise _failure(source, faults[page] if faults[page] not in _GONE else next(unread, 404))


def _conditions(last: Copy) -> dict[str, str]:
    conditions = {"If-None-Match": last.etag, "If-Modified-Since": last.modified}
    return {name: value for name, value in conditions.items() if value and value.isascii()}


def _blocked(fault: int | str | None) -> bool:
    return fault in (*_REFUSED, IS_BROWSER_CHECK)


def _is_disguised_check(reply: Reply) -> bool:
    """A check may be served under any status, even one that says that the thread has died."""
    return reply.status not in (200, *_REFUSED) and (
        reply.headers.get("cf-mitigated") == "challenge" or is_browser_check(reply.body)
    )


def _check_not_busy(source: str, reply: Reply) -> None:
    if reply.status in PASSING:
        error = FetchError(
            f"Cannot fetch {source}: the board answers HTTP {reply.status}. Try again later. "
            f"If it is a browser check, {_SAVED_PAGE}."
        )
        error.not_before = (
            datetime.now(UTC).replace(microsecond=0) + wait if (wait := reply.retry_after) else None
        )
        raise error


def _failure(source: str, fault: int | str) -> FetchError:
    if fault == 404:
        return ThreadGoneError(
            f"Cannot fetch {source}: it is on neither the board nor its archive (HTTP 404). "
            "Check the address. If the thread has died, add the next with `adjudicator follow URL`."
        )
    way_on = f"To go on, {_SAVED_PAGE}{f', {_AS_BROWSER}' if _blocked(fault) else ''}."
    if isinstance(fault, int):
        return NoThreadError(f"Cannot fetch {source}: the board refuses (HTTP {fault}). {way_on}")
    return NoThreadError(f"Cannot read {source} as a thread: {fault}. {way_on}")
