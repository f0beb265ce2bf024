"""One polite, bounded GET."""

from __future__ import annotations

import ipaddress
import os
import ssl
import time
import zlib
from collections.abc import Iterator
from contextlib import closing, contextmanager, nullcontext
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from email.utils import parsedate_to_datetime
from functools import cache

import httpx

from adjudicator import __version__
from adjudicator.fetch import pace
from adjudicator.fetch.network import Network

USER_AGENT = f"adjudicator/{__version__} (a read-only referee for a thread game)"
COOKIES_VARIABLE = "ADJUDICATOR_COOKIES"
# Seconds before each further try.
BACKOFF = (1, 2, 4)
PASSING = frozenset({408, 429, 500, 502, 503, 504, 520, 521, 522, 523, 524})
# A longer Retry-After is left to a later run.
_LONGEST_WAIT = 30
_MOST_REDIRECTS = 8
# A whole reply may take this many timeouts, so that a trickle ends too.
_TIMEOUTS_PER_REPLY = 10


class TransferError(Exception):
    """No whole reply came."""


@dataclass(frozen=True, slots=True)
class Reply:
    status: int
    headers: httpx.Headers
    body: bytes

    @property
    def retry_after(self) -> timedelta | None:
        value = self.headers.get("Retry-After", "").strip()
        try:
            if value.isdecimal():
                return timedelta(seconds=min(int(value), 86_400))
            date = parsedate_to_datetime(value)
        except ValueError:
            return None
        wait = (date if date.tzinfo else date.replace(tzinfo=UTC)) - datetime.now(UTC)
        return max(timedelta(0), min(wait, timedelta(days=1)))


def is_loopback(host: str) -> bool:
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"


@cache
def _certificates(*, trust_env: bool) -> ssl.SSLContext:
    """Loading them costs more than a poll does."""
    return httpx.create_ssl_context(trust_env=trust_env)


class Browser:
    def __init__(self, client: httpx.Client, network: Network, cookies: dict[str, str]) -> None:
        self._client, self._network, self._cookies = client, network, cookies

    @classmethod
    @contextmanager
    def open(cls, network: Network, source: str, *, current: bool) -> Iterator[Browser]:
        """The environment's cookies are for the host of the `current` thread alone."""
        cookies = dict(network.cookies)
        try:
            host = httpx.URL(source).host
            if current and (given := os.environ.get(COOKIES_VARIABLE)):
                cookies[host] = given
            client = httpx.Client(
                headers={"User-Agent": network.user_agent or USER_AGENT, "Accept-Encoding": "gzip"},
                timeout=network.timeout_seconds,
                proxy=network.proxy,
                trust_env=not is_loopback(host),
                verify=_certificates(trust_env=not is_loopback(host)),
            )
        except (ValueError, ImportError, httpx.InvalidURL) as error:
            raise TransferError(f"its address or the proxy's is wrong ({error})") from error
        with client:
            yield cls(client, network, cookies)

    def get(self, url: str, headers: dict[str, str], *, retry: bool = True) -> Reply:
        """With `retry`, tries again a few times after a fault that may pass."""
        for pause in BACKOFF if retry else ():
            try:
                reply = self._get(url, headers)
            except httpx.TransportError:
                time.sleep(pause)
                continue
            asked = reply.retry_after
            wait = pause if asked is None else asked.total_seconds()
            if reply.status not in PASSING or wait > _LONGEST_WAIT:
                return reply
            time.sleep(wait)
        return self._last_try(url, headers)

    def get_from_own_host(self, url: str) -> Reply:
        """One try, which follows no redirect to another host."""
        return self._last_try(url, {}, stay=True)

    def _last_try(self, url: str, headers: dict[str, str], *, stay: bool = False) -> Reply:
        try:
            return self._get(url, headers, stay=stay)
        except httpx.TransportError as error:
            raise TransferError(str(error) or type(error).__name__) from error

    def _get(self, url: str, headers: dict[str, str], *, stay: bool = False) -> Reply:
        # httpx would read each redirect's body whole, and drop our cookies on the way.
        for _ in range(_MOST_REDIRECTS):
            with closing(self._send(url, headers)) as response:
                if not response.next_request:
                    return Reply(response.status_code, response.headers, self._body(response))
                if stay and response.next_request.url.netloc != response.url.netloc:
                    raise TransferError("it redirects to another host")
                url = str(response.next_request.url)
        raise TransferError("it redirects without end")

    def _send(self, url: str, headers: dict[str, str]) -> httpx.Response:
        try:
            request = self._client.build_request("GET", url, headers=headers)
            host = request.url.host
            cookies = filter(None, (self._cookies.get(host), request.headers.get("Cookie")))
            if cookie := "; ".join(cookies):
                request.headers["Cookie"] = cookie
            with nullcontext() if is_loopback(host) else pace.turn(host, request.url.path):
                return self._client.send(request, stream=True)
        except (
            ValueError,
            httpx.InvalidURL,
            httpx.UnsupportedProtocol,
            httpx.LocalProtocolError,
        ) as error:
            # The error's own text may quote a cookie.
            raise TransferError("its address or a cookie is malformed") from error

    def _body(self, response: httpx.Response) -> bytes:
        """Unpacked here, a piece at a time: a small gzip can hold a huge page."""
        most = self._network.max_reply_mb << 20
        deadline = time.monotonic() + self._network.timeout_seconds * _TIMEOUTS_PER_REPLY
        packed = response.headers.get("Content-Encoding", "").lower() in ("gzip", "deflate")
        unpacker, body = zlib.decompressobj(zlib.MAX_WBITS | 32), bytearray()
        for chunk in response.iter_raw():
            try:
                body += unpacker.decompress(chunk, most + 1 - len(body)) if packed else chunk
            except zlib.error as error:
                raise TransferError("its compressed reply is broken") from error
            if len(body) > most or len(unpacker.unused_data) > most:
                raise TransferError(
                    f"its reply is over {self._network.max_reply_mb} MB (network.max_reply_mb)"
                )
            if time.monotonic() > deadline:
                raise TransferError("its reply comes too slowly")
        return bytes(body)
