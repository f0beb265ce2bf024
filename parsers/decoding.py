"""Bytes to text, for files as browsers and Windows editors save them."""

from __future__ import annotations

import re

# Left to choose among all encodings, the library takes short Russian texts for other languages.
_LIKELY = ["utf_16", "utf_16_le", "utf_16_be", "cp1251", "koi8_r"]


def decode(data: bytes) -> str:
    if re.match(rb"(?:From|MIME-Version): ", data) and b"multipart/related" in data[:4096]:
        data = _page_of_archive(data)
    # UTF-8 is not left to the library, which takes a page with one broken character for cp1251.
    text = data.decode("utf-8-sig", "replace")
    broken = text.count("\ufffd")
    if b"\0" not in data[:2] and (not broken or broken * 2 < len(data) - len(text)):
        return text
    from charset_normalizer import from_bytes
    from charset_normalizer.utils import any_specified_encoding

    declared = any_specified_encoding(data) or "cp1251"
    # An even length, since UTF-16 may be cut off in the middle of a character too.
    sample = data[: len(data) // 2 * 2]
    found = from_bytes(sample, cp_isolation=[*_LIKELY, declared], threshold=1).best()
    return data.decode(found.encoding if found else declared, "replace")


def _page_of_archive(data: bytes) -> bytes:
    """The page inside a browser's single-file save (MHTML)."""
    from email import message_from_bytes

    parts = message_from_bytes(data).walk()
    pages = (
        part.get_payload(decode=True) for part in parts if part.get_content_type() == "text/html"
    )
    return next((page for page in pages if isinstance(page, bytes)), b"")
