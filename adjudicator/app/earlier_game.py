"""Noticing that a new database has been made for a game that was already being refereed."""

from __future__ import annotations

import re
from collections.abc import Sequence

from adjudicator.app import init
from adjudicator.config.config_file import Config
from adjudicator.engine import hidden, stored
from adjudicator.store import backups
from adjudicator.store.database import Store
from parsers.post import Post

# The note that names a post with the hash of another seed.
OTHER_SEED = "other seed"
# A draft's line about a post, in any game and language.
_DRAFTED = re.compile(r"^>>[0-9]+ [^:\n]{1,60}: .+\.$", re.MULTILINE)


def warnings(config: Config, store: Store, posts: Sequence[Post]) -> list[str]:
    """`posts` are the first that the database has stored."""
    ours, signs = hidden.commitment(store.seed), []
    texts = [(post.id, post.text) for post in posts if post.trip in config.settings.gm]
    for number, text in texts:
        if any("".join(one.split()) != ours for one in hidden.POSTED_HASH.findall(text)):
            store.set_note(OTHER_SEED, str(number))
            signs.append(f"post {number} gives the hash of another seed")
    signs += [f"post {number} is a draft" for number, text in texts if _DRAFTED.search(text)]
    backup = backups.latest(store.path)
    if not (backup or signs) or _is_demo(config, store):
        return []
    cause = (
        f"the thread shows an earlier game ({signs[0]})" if signs else "an earlier game was here"
    )
    advice = f"Copy the backup {backup} over it" if backup else "Put the old file back"
    return [
        f"{store.path} is new, but {cause}. Its rulings made off the thread, its private messages "
        f"and its hidden dice were in the old database. {advice}, unless you mean to start anew."
    ]


def _is_demo(config: Config, store: Store) -> bool:
    demo = init.demos() / config.rulebook / "thread.json"
    digests = {source["digest"] for source in store.sources().values()}
    return demo.exists() and stored.digest(demo.read_bytes()) in digests
