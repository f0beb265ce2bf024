"""Learning from a roll in the GM's own post how the board marks its rolls."""

from __future__ import annotations

import json
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from adjudicator.config.config_file import Config
from adjudicator.errors import CannotRunError
from adjudicator.store import log, roll_markup
from adjudicator.store.database import Row, Store
from parsers import unknown_rolls
from parsers.board import Board
from parsers.boards import BOARDS
from parsers.post import Post
from parsers.unknown_rolls import Wrapper

_OFFERED = "offered roll markup"
_TRY_A_ROLL = "Post a few words and ##2d6## under your GM's trip, and run this again."


class Offer(NamedTuple):
    post: str
    wrapper: Wrapper


def offer(config: Config, store: Store, label: str | None) -> Offer:
    """From that post, or else from the GM's latest that has an unknown roll."""
    labels = {(one.thread, one.post.id): one.label for one in log.posts(store)}
    copies = {labels.get((row.thread, row.post), ""): row for row in store.rows("post")}
    copies.pop("", None)
    if label is not None and label not in copies:
        raise CannotRunError(f"The game has no post {label}. Name one of yours, or leave it out.")
    chosen = {name: row for name, row in copies.items() if label in (None, name)}
    if not any(_board(row).learns_rolls for row in chosen.values()):
        raise CannotRunError(
            "learn-roll works only on 2ch and Arhivach, where it is known what players can type. "
            "On another board, set roll_selector under [board]."
        )
    own = [(name, row) for name, row in chosen.items() if row.body["trip"] in config.settings.gm]
    if label and not own:
        raise CannotRunError(f"Post {label} is not the GM's, so it proves nothing. {_TRY_A_ROLL}")
    refusals = []
    for name, row in reversed(own):
        # Of nested elements the innermost comes last, and has the least room for other text.
        for wrapper in reversed(list(_unknown(store, row))):
            if not (doubt := _doubt(store, copies.values(), wrapper)):
                return Offer(name, wrapper)
            refusals.append(f"Post {name} has {wrapper.html}, but {doubt}")
        if _board(row).learns_rolls and unknown_rolls.has_roll_like_text(log.decode(row)):
            refusals.append(f"In post {name}, {_unmarked(store, row)}.")
    where = f"Post {label} has no" if label else "No post of the GM's has a"
    raise CannotRunError(
        refusals[0] if refusals else f"{where} roll that was left unread. {_TRY_A_ROLL}"
    )


def look_at(config: Config, store: Store, thread: int, posts: Iterable[Post]) -> dict[int, str]:
    """Note an unknown roll in the GM's new posts, for `reminder`.

    For each of his posts that has one or seems to, gives a warning if any is due now.
    """
    seen = {}
    for post in posts:
        if post.trip not in config.settings.gm:
            continue
        row = store.first_copy(thread, post.id)
        if not _board(row).learns_rolls or config.options.roll_selector:
            continue
        if found := list(_unknown(store, row)):
            store.set_note(_OFFERED, json.dumps([row.body["label"], *found[-1][:2]]))
            seen[post.id] = ""
        elif unknown_rolls.has_roll_like_text(post):
            seen[post.id] = f"in your post {post.id}, {_unmarked(store, row)}"
    return seen


def reminder(config: Config, store: Store) -> Iterator[str]:
    options, note = config.options, store.note(_OFFERED)
    if note and not (options.roll_selector or options.trust_rolls):
        post, markup, html = json.loads(note)
        if markup not in roll_markup.in_force(store):
            yield (
                f"Your post {post} has a roll in markup that is not known, so such rolls do not "
                f"count yet: {html}. If the board rolled it, run `adjudicator learn-roll` in a "
                "terminal."
            )


def _board(row: Row) -> Board:
    return BOARDS[row.body["board"]]


def _wrappers(store: Store, row: Row) -> Iterator[Wrapper]:
    return unknown_rolls.wrappers(_board(row), store.raw(row))


def _unknown(store: Store, row: Row) -> Iterator[Wrapper]:
    known, found = roll_markup.in_force(store), list(_wrappers(store, row))
    read = {one.roll for one in found if one.markup in known}
    return (one for one in found if one.roll and one.roll not in read)


def _doubt(store: Store, copies: Iterable[Row], wrapper: Wrapper) -> str | None:
    """What the game's own posts show of the board putting typed text into that markup."""
    worded = False
    for row in copies:
        same = [one for one in _wrappers(store, row) if one.markup == wrapper.markup]
        if not all(one.roll for one in same):
            return (
                f"post {row.body['label']} has other text in the same markup, so a player might "
                "type a roll there. If you are sure that none can, set roll_selector under [board]."
            )
        worded = worded or _has_words_beside(row, same)
    return None if worded else f"no post shows text outside that markup. {_TRY_A_ROLL}"


def _has_words_beside(row: Row, same: list[Wrapper]) -> bool:
    words = (word for word in log.decode(row).text.split() if word.isalpha())
    return any(all(word not in one.html for one in same) for word in words)


def _unmarked(store: Store, row: Row) -> str:
    return (
        f"roll-like text is served as {unknown_rolls.excerpt(_board(row), store.raw(row))}. That "
        "is not a roll: the dice and a result that adds up must stand alone in markup that "
        "players cannot type. If the board did roll it, see Rolls in docs/boards.md"
    )
