"""The form in which readings, verdicts and checkpoints are stored."""

from __future__ import annotations

import hashlib
import zlib
from collections.abc import Collection
from functools import lru_cache
from typing import Any, TypeVar

import msgspec

T = TypeVar("T")
_WORTH_PACKING = 4096


class DamagedError(Exception):
    """Something stored does not read back. The message says what."""


def _plain(value: object) -> object:
    """A phrase shows any other value as its text."""
    return list(value) if isinstance(value, Collection) else str(value)


encode = msgspec.json.Encoder(enc_hook=_plain).encode


@lru_cache(maxsize=256)
def _decoder(kind: type[T]) -> msgspec.json.Decoder[T]:
    return msgspec.json.Decoder(kind)


def decode(data: bytes | str | msgspec.Raw, kind: type[T], what: str) -> T:
    try:
        decoder: msgspec.json.Decoder[T] = _decoder(kind)  # type: ignore[arg-type]
        return decoder.decode(data)
    except (msgspec.DecodeError, TypeError, UnicodeError) as error:
        raise DamagedError(f"{what} is damaged ({error})") from error


def as_json(value: object) -> Any:
    """A copy made of JSON's own types, as it would be read back."""
    return msgspec.json.decode(encode(value))


def digest(data: bytes, size: int = 16) -> str:
    return hashlib.blake2b(data, digest_size=size).hexdigest()


def unpacked(data: Any, what: str) -> bytes:
    try:
        return zlib.decompress(data)
    except (zlib.error, TypeError) as error:
        raise DamagedError(f"{what} is damaged ({error})") from error


def packed(data: bytes) -> bytes:
    """Packing a short post would halve it, at a tenth of the time of a whole import."""
    packer = zlib.compressobj(int(len(data) > _WORTH_PACKING), wbits=12, memLevel=4)
    return packer.compress(data) + packer.flush()
