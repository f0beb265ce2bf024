"""The desk holds the game's secrets and the GM's word, so no other site may reach it."""

from __future__ import annotations

import re

from flask import Response, abort, request

# Any port, so that a tunnel may forward the desk. Another name is a site that resolves to us.
_OWN_HOST = re.compile(r"(127\.0\.0\.1|localhost|\[::1\])(:[0-9]{1,5})?", re.IGNORECASE)
_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "
        "connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
    ),
    "Cache-Control": "no-store",
    "Cross-Origin-Opener-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}


def refuse_strangers() -> None:
    host = request.headers.get("Host", "")
    if not _OWN_HOST.fullmatch(host):
        abort(403, "The desk answers only at 127.0.0.1 or localhost. Use the address it printed.")
    origin, reads = request.headers.get("Origin"), request.method in ("GET", "HEAD")
    own_origin = origin == f"http://{host}" or (reads and origin is None)
    own_site = request.headers.get("Sec-Fetch-Site", "none") in ("none", "same-origin")
    follows_link = reads and request.headers.get("Sec-Fetch-Dest") == "document"
    if not (own_origin and (own_site or follows_link)):
        abort(403, "The desk takes requests only from its own page. Open the address it printed.")


def add_headers(response: Response) -> Response:
    for name, value in _HEADERS.items():
        response.headers.setdefault(name, value)
    return response
