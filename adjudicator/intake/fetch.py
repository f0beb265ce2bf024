"""Getting a thread over HTTP."""

from __future__ import annotations

import httpx

from adjudicator import __version__
from adjudicator.intake.sources import Copy, FetchError
from parsers.boards import BOARDS


def thread(source: str, last: Copy | None) -> Copy | None:
    twins = (board.data_url(source) for board in BOARDS.values())
    urls = dict.fromkeys(filter(None, (last.url if last else None, *twins, source)))
    headers = {"User-Agent": f"adjudicator/{__version__}"}
    with httpx.Client(headers=headers, follow_redirects=True, timeout=20) as client:
        for url in urls:
            try:
                reply = client.get(url)
            except (httpx.HTTPError, httpx.InvalidURL) as error:
                raise FetchError(f"Cannot fetch {source}: {error}. Check the address.") from error
            is_data = url == source or reply.content.lstrip().startswith(b"{")
            if reply.is_success and is_data:
                return Copy(reply.content, url)
    raise FetchError(f"Cannot fetch {source}: HTTP {reply.status_code}. Check the address.")
