"""Moving a game on to its next thread."""

from __future__ import annotations

import re
from collections.abc import Iterable
from pathlib import Path

from adjudicator.core.errors import CannotRunError
from adjudicator.core.messages import own_words
from adjudicator.core.record import LoggedPost
from adjudicator.intake import files, sources
from adjudicator.intake.config import Config

_THREAD_URL = re.compile(r"https?://[^\s<>\"«»]+?/(?:res|thread)/(\d{1,15})(?:\.html|\.json|/)?")
_LINK = re.compile(r">>(\d{1,15})")
_MOVING = re.compile(r"перекат|(?:нов|следующ)\w+ тред|ne(?:w|xt) thread", re.IGNORECASE)


def next_thread(config: Config, posts: Iterable[LoggedPost], thread: int) -> str | None:
    """The thread that the GM has linked from the last one, if the game does not have it yet."""
    posts = list(posts)
    known = {entry.post.id for entry in posts}
    listed = {found[0] for source in config.threads if (found := _THREAD_URL.match(source))}
    # The opening post links rules and past threads, so it does not count.
    for entry in reversed([one for one in posts if one.thread == thread][1:]):
        if entry.post.trip not in config.settings.gm:
            continue
        text = own_words(entry.post, bold_only=False)
        urls = [found[0] for found in _THREAD_URL.finditer(text) if int(found[1]) not in known]
        here = _THREAD_URL.match(config.threads[-1])
        if here and _MOVING.search(text):
            later = (
                n for n in _LINK.findall(text) if int(n) not in known and int(n) > int(here[1])
            )
            urls += [here[0][: here.start(1)] + n + here[0][here.end(1) :] for n in later]
        if fresh := [url for url in urls if url not in listed]:
            return fresh[-1]
    return None


def follow(config: Config, source: str) -> None:
    """Add a thread to the config, keeping its comments, once it has proved readable."""
    import tomlkit

    if not sources.is_url(source):
        source = str(Path(source).resolve())
    if source in config.threads:
        raise CannotRunError(f"{source} is already in {config.path}. Run `adjudicator draft`.")
    sources.read_whole(source, config.options, config.network)
    document = tomlkit.parse(files.read_text(config.path))
    document["game"]["threads"].append(source)
    files.write_text(config.path, tomlkit.dumps(document).replace("\r\n", "\n"))
