"""Flags: fetched from the founding posts, and replaced or hidden by the GM."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from pathlib import Path

from msgspec.structs import replace

from adjudicator.config.config_file import Config
from adjudicator.disk import files
from adjudicator.engine import rulings
from adjudicator.engine.record import LoggedPost, Route
from adjudicator.engine.replay import Replay
from adjudicator.errors import CannotRunError
from adjudicator.fetch.sources import is_url
from adjudicator.outputs import flag_image
from adjudicator.outputs.flag_image import NoFlagError
from adjudicator.store import flags
from adjudicator.store.database import Store
from adjudicator.store.flags import Flag

_TRIES = 3


def shown(store: Store, replay: Replay) -> Mapping[str, str]:
    kept = flags.load(store)
    found = {name: flags.find(kept, name, trip) for name, trip in replay.game.players().items()}
    return {name: one.png for name, one in found.items() if one and one.png and not one.hidden}


def fetch_new(config: Config, store: Store, replay: Replay) -> None:
    """A flag that cannot be had never stops the game: `adjudicator flag` says why."""
    kept = flags.load(store)
    urls = {one["thread"]: name for name, one in store.sources().items() if is_url(name)}
    for name, trip in replay.game.players().items():
        old = flags.find(kept, name, trip)
        flag = replace(old, name=name, trip=trip) if old else Flag(name, trip, tries_left=_TRIES)
        post = _founding_post(replay, trip) if flag.tries_left and urls else None
        if post and post.thread in urls:
            flag = _fetched(flag, config, store, post, urls[post.thread])
        elif not old:
            continue
        if flag != old:
            flags.keep(store, flag)


def _founding_post(replay: Replay, trip: str | None) -> LoggedPost | None:
    """Or, where that had no picture, the player's next post, as the draft asks him for one."""
    own = [
        one
        for one in replay.record.entries
        if isinstance(one, LoggedPost) and one.post.trip == trip and one.route is Route.THREAD
    ]
    for at, entry in enumerate(own):
        verdict = replay.verdicts.get(entry.label)
        if verdict and replay.rulebook.founds(verdict):
            return next((one for one in own[at : at + 2] if one.post.files), None)
        if verdict and verdict.player:
            break
    return None


def _fetched(flag: Flag, config: Config, store: Store, post: LoggedPost, thread_url: str) -> Flag:
    from adjudicator.fetch import http
    from parsers.attachments import first_picture

    url = first_picture(store.raw(store.first_copy(post.thread, post.post.id)), thread_url)
    network = replace(config.network, max_reply_mb=flag_image.MOST_MB)
    try:
        if not url:
            raise NoFlagError("it is no picture on the board's own host")
        with http.Browser.open(network, url, current=thread_url == config.threads[-1]) as browser:
            reply = browser.get_from_own_host(url)
        if reply.status != 200:
            raise http.TransferError(f"the board answered {reply.status}")
        return replace(flag, png=flag_image.encoded(reply.body), fault="", tries_left=0)
    except (NoFlagError, http.TransferError) as error:
        left = 0 if isinstance(error, NoFlagError) else flag.tries_left - 1
        why = str(error).removesuffix(" (network.max_reply_mb)")
        return replace(flag, fault=f"the file of post {post.label}: {why}", tries_left=left)


def listed(store: Store, replay: Replay) -> Iterator[str]:
    kept = flags.load(store)
    for name, trip in replay.game.players().items():
        flag = flags.find(kept, name, trip) or Flag(name, trip)
        state = "hidden" if flag.hidden else "shown" if flag.png else "none"
        yield f"{name}: {state}" + (f" ({flag.fault})" if flag.fault else "")


def change(store: Store, replay: Replay, who: str, file: Path | None, *, hidden: bool) -> str:
    """Returns the player's name."""
    players = replay.game.players()
    if not (name := rulings.player_named(replay.game, who)):
        raise CannotRunError(f"No player is called {who!r:.60}. In the game: {', '.join(players)}.")
    flag = flags.find(flags.load(store), name, players[name])
    flag = flag or Flag(name, players[name], tries_left=_TRIES)
    if file:
        try:
            flag = Flag(name, players[name], flag_image.encoded(files.read_bytes(file)))
        except NoFlagError as error:
            raise CannotRunError(f"{file} cannot be a flag: {error}. Give another.") from error
    flags.keep(store, replace(flag, hidden=hidden))
    return name
