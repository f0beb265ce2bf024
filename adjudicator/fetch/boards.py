"""Finding a thread on its board: its data, else its page, else the board's archive."""

from __future__ import annotations

from datetime import UTC, datetime

from adjudicator.fetch.http import PASSING, Browser, Reply, TransferError
from adjudicator.fetch.network import Copy, FetchError, Network, NoThreadError, ThreadGoneError
from parsers.boards import BOARDS

_SAVED_PAGE = "save the page from a browser, and put that file in `threads` for the address"


def thread(
    source: str, last: Copy | None, network: Network, faults: dict[str, int | str], *, current: bool
) -> Copy | None:
    """The first copy from an address that is not among `faults`; None if nothing has changed."""
    page = source.partition("#")[0]
    twins = [url for board in BOARDS.values() for url in board.data_urls(page)]
    live = [*([last.url] if last and last.url else []), *twins, page]
    archived = [url for board in BOARDS.values() for url in board.archive_urls(page)]
    try:
        with Browser.open(network, page, current=current) as browser:
            for url in dict.fromkeys([*live, *archived]):
                if url in faults:
                    continue
                if url not in live and _blocked(faults.get(page)):
                    break
                reply = browser.get(url, _conditions(last) if last and url == last.url else {})
                if reply.status == 304 and last:
                    return None
                _check_not_busy(source, reply)
                faults[url] = reply.status
                if reply.status == 200:
                    tags = (reply.headers.get(name) for name in ("ETag", "Last-Modified"))
                    return Copy(reply.body, url, *tags)
    except TransferError as error:
        raise FetchError(
            f"Cannot fetch {source}: {error}. Check the address and the network, and try again."
        ) from error
    # Data that could not be read tells more than a page that was not there.
    unread = (fault for url in live if isinstance(fault := faults[url], str))
    raise _failure(source, faults[page] if faults[page] not in (404, 410) else next(unread, 404))


def _conditions(last: Copy) -> dict[str, str]:
    conditions = {"If-None-Match": last.etag, "If-Modified-Since": last.modified}
    return {name: value for name, value in conditions.items() if value and value.isascii()}


def _blocked(fault: int | str | None) -> bool:
    return fault in (401, 403, 451) or "browser check" in str(fault)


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
    if isinstance(fault, int):
        return FetchError(
            f"Cannot fetch {source}: the board refuses (HTTP {fault}). To go on, {_SAVED_PAGE}."
        )
    return NoThreadError(f"Cannot read {source} as a thread: {fault}. To go on, {_SAVED_PAGE}.")
