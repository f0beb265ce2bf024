"""What a fetch is given, what it brings, and how it fails."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import datetime
from typing import Annotated

from msgspec import Struct

from adjudicator.disk import files
from adjudicator.errors import CannotRunError
from adjudicator.kit.shapes import between


class Network(Struct, frozen=True):
    proxy: str | None = None
    # By host, as a browser would send them: "name=value; name=value".
    cookies: Mapping[str, str] = {}
    timeout_seconds: Annotated[int, between(0, 600)] = 20
    max_reply_mb: Annotated[int, between(0, 1024)] = files.MOST_BYTES >> 20
    # A browser's cookies may hold only with that browser's name.
    user_agent: str | None = None


class FetchError(CannotRunError):
    """The board gave no thread this time."""

    # When the board has asked us to come back.
    not_before: datetime | None = None


class ThreadGoneError(FetchError):
    """It has died, or never was."""


class NoThreadError(FetchError):
    """The board answered with something else, or with a refusal."""


@dataclass(frozen=True, slots=True)
class Copy:
    """The bytes as served, and how to ask next time whether they have changed."""

    data: bytes
    url: str | None = None
    etag: str | None = None
    modified: str | None = None
