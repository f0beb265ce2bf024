"""Telling one copy of the program from another that has the same version number."""

from __future__ import annotations

from pathlib import Path

from adjudicator.engine import stored

_PACKAGE = Path(__file__).resolve().parent.parent
_MODEL = ".npz"
_SUFFIXES = (".py", ".toml", _MODEL)


def digest() -> str:
    """Of all that decides a verdict. It is the same on any system."""
    folders = (_PACKAGE / room for room in ("engine", "games", "kit", "reading"))
    paths = [one for folder in folders for one in folder.rglob("*") if one.suffix in _SUFFIXES]
    paths.sort(key=lambda path: path.relative_to(_PACKAGE).as_posix())
    return stored.digest(b"\0".join(map(_content, paths)), 8)


def _content(path: Path) -> bytes:
    """A checkout may change a text's line ends."""
    content = path.read_bytes()
    return content if path.suffix == _MODEL else content.replace(b"\r\n", b"\n")
