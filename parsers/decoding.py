"""Bytes to text, for files as browsers and Windows editors save them."""

from __future__ import annotations

import codecs
import re

_MARKS = (
    (codecs.BOM_UTF8, "utf-8-sig"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)


def decode(data: bytes) -> str:
    if re.match(rb"(?:From|MIME-Version): ", data) and b"multipart/related" in data[:4096]:
        data = _page_of_archive(data)
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return data.decode(encoding, "replace")
    if b"\0" in data[:2]:
        return data.decode("utf-16-le" if data[0] else "utf-16-be", "replace")
    text = data.decode("utf-8", "replace")
    # A few broken characters, as where a page was cut off, do not make it another encoding.
    broken = text.count("\ufffd")
    if not broken or broken * 2 < len(data) - len(text):
        return text
    from bs4.dammit import EncodingDetector

    declared = EncodingDetector.find_declared_encoding(data, is_html=True) or ""
    try:
        if not codecs.lookup(declared).name.startswith("utf"):
            return data.decode(declared, "replace")
    except LookupError:
        pass
    return data.decode("cp1251", "replace")


def _page_of_archive(data: bytes) -> bytes:
    """The page inside a browser's single-file save (MHTML)."""
    from email import message_from_bytes

    parts = message_from_bytes(data).walk()
    pages = (
        part.get_payload(decode=True) for part in parts if part.get_content_type() == "text/html"
    )
    return next((page for page in pages if isinstance(page, bytes)), b"")
