"""The GM's key, the page that seals to it, and opening what players have sealed."""

from __future__ import annotations

import base64
import json
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from adjudicator.config import rulebooks
from adjudicator.config.config_file import Config
from adjudicator.disk import files, secret_files
from adjudicator.engine import sealed
from adjudicator.engine.record import LoggedPost, Record
from adjudicator.engine.sealed import Letter
from adjudicator.errors import CannotRunError
from adjudicator.store import log
from adjudicator.store.database import Store
from adjudicator.text import resources

if TYPE_CHECKING:
    from nacl.public import PrivateKey

_KEY_FORMAT = "adjudicator-key/1"


def key_path(config: Config) -> Path:
    return config.database.with_name(f"{config.database.stem}.key")


def page(store: Store, path: Path) -> str:
    """The sealing page for this game's key, which is made on first use."""
    from nacl.public import PrivateKey

    with store.writing():
        if not path.exists():
            secret_files.write(path, f"{_KEY_FORMAT} {bytes(PrivateKey.generate()).hex()}\n")
        public = bytes(_key(path).public_key).hex()
        if public != _public_key(store):
            store.append("key", {"public": public})
    text = resources.text("adjudicator.app", "seal.html").replace("PUBLIC_KEY", public)
    text = text.replace("SEALING_SCRIPT", resources.text("adjudicator.outputs", "seal.js"))
    logged = log.terms(store)
    if logged and not rulebooks.find(logged[0].body["rulebook"]).has_turns:
        return text.replace('id="turn-row"', "hidden").replace('id="turn"', 'id="turn" value="0"')
    return text


def opened(record: Record, store: Store, path: Path | None) -> Record:
    """An opened seal is logged, so that losing the key later does not move history."""
    letters = {row.body["seal"]: row.body["letter"] for row in store.rows("letter")}
    entries = record.entries if path and path.exists() else ()
    posts = [
        (post, entry.logged)
        for entry in entries
        if isinstance(entry, LoggedPost)
        for post in (entry.post, *(edit for _, edit in entry.edits))
    ]
    closed = {
        seal
        for post, logged in posts
        for seal in sealed.of_post(post)
        # Format 1 did not see these, and opening one would have its closed turn judged again.
        if logged > record.format_1_until or not seal.startswith(f"{sealed.HEADLESS}:")
    } - set(letters)
    if closed and path:
        key = _key(path)
        fresh = {seal: letter for seal in sorted(closed) if (letter := _open(seal, key))}
        if fresh:
            with store.writing():
                for seal, letter in fresh.items():
                    store.append("letter", {"seal": seal, "letter": letter})
        letters |= fresh
    return replace(record, letters=letters, public_key=_public_key(store))


def _public_key(store: Store) -> str | None:
    return next((str(row.body["public"]) for row in store.rows("key")[-1:]), None)


def _key(path: Path) -> PrivateKey:
    from nacl.public import PrivateKey

    kind, _, digits = files.read_text(path).strip().partition(" ")
    try:
        if kind != _KEY_FORMAT:
            raise ValueError(kind)
        return PrivateKey(bytes.fromhex(digits))
    except ValueError:
        raise CannotRunError(
            f"{path} is not a key in the format {_KEY_FORMAT}. Restore it from a backup, "
            "or move it away and run `adjudicator seal-page` for a new one."
        ) from None


def _open(seal: str, key: PrivateKey) -> Letter | None:
    from nacl.exceptions import CryptoError
    from nacl.public import SealedBox

    version, _, digits = seal.partition(":")
    try:
        box = base64.b32decode(digits + "=" * (-len(digits) % 8), casefold=True)
        inside = json.loads(SealedBox(key).decrypt(box))
    except (CryptoError, ValueError, RecursionError):
        return None
    match version, inside:
        case "1" | sealed.HEADLESS, [str(author), int(turn), str(text)]:
            return Letter(_storable(author), turn, _storable(text), version != "1")
    return None


def _storable(text: str) -> str:
    """JSON can spell a lone surrogate, which the database cannot hold."""
    return text.encode(errors="replace").decode()
