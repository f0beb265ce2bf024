"""`init`: a new game folder."""

from __future__ import annotations

import json
import shutil
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import asdict, replace
from pathlib import Path

from adjudicator.app import sheets, terms
from adjudicator.config import config_file, rulebooks
from adjudicator.disk import files, secret_files
from adjudicator.engine.game import Ask
from adjudicator.engine.record import Json
from adjudicator.errors import CannotRunError
from adjudicator.fetch import sources
from adjudicator.fetch.network import Network
from adjudicator.fetch.threads import Thread, read_thread
from adjudicator.text import resources
from parsers.board import Page
from parsers.decoding import decode
from parsers.options import ForumLayout, Options
from parsers.post import Post

_PACKAGE = Path(__file__).resolve().parent.parent
_SHEETS = "sheets.toml"


def from_thread(
    path: Path, source: str, rulebook: str, gm: str | None, ask: Ask | None = None
) -> list[str]:
    """Write a config for the thread, and return what the GM should know of its board."""
    _refuse_overwrite(path)
    rulebooks.find(rulebook)
    thread = read(source)
    if not sources.is_url(source) and path.parent.resolve() != Path.cwd():
        source = str(Path(source).resolve())
    return from_read(path, source, thread, rulebook, gm, ask)


def read(source: str, network: Network | None = None) -> Thread:
    return read_thread(source, config_file.default_options(), network, guess=_guessed)


def posters(posts: Iterable[Post]) -> dict[str, str]:
    """Names by trip."""
    return {post.trip: post.name for post in posts if post.trip}


def from_read(
    path: Path,
    source: str,
    thread: Thread,
    rulebook: str,
    gm: str | None,
    ask: Ask | None = None,
    *,
    players: Mapping[str, Json] | None = None,
    language: str = "ru",
) -> list[str]:
    """`players` are the sheets that the GM has filled in, by name."""
    _refuse_overwrite(path)
    game, (page, posts, options, gaps) = rulebooks.find(rulebook), thread
    if not gm and (posts[0].id != page.fragments[0].id or _opens_unread(page)):
        raise CannotRunError(
            f"The opening post of {source} cannot be read. Name the GM with --gm TRIP."
        )
    notes = list(_forum_notes(source, page, posts[0], options, names_gm=bool(gm)))
    gm = gm or posts[0].trip
    if not gm:
        raise CannotRunError(
            f"The opening post of {source} has no trip. Name the GM's with --gm TRIP."
        )
    text = config_text(rulebook, gm, source, language)
    text = text.replace("\n[reports]\n", f"\n{_forum_section(options.forum)}[reports]\n")
    others = {trip: name for trip, name in posters(posts).items() if trip != gm}
    position = game.interview(others, ask) if ask else None
    blank = None if position else game.sheets({} if players else others)
    if blank is not None:
        text = _with_sheets(
            text, path, sheets.checked(game, sheets.with_players(blank, players or {}))
        )
    elif position or players:
        position = position or game.default_start() | {"players": players}
        terms.try_out(game, position, {})
        start = path.with_name("position.json")
        _refuse_overwrite(start)
        secret_files.write(start, json.dumps(position, ensure_ascii=False, indent=1))
        text = _starting_from(text, start.name)
    files.write_text(path, text)
    unseen = (
        [] if any(post.trip == gm for post in posts) else [f"no post has the GM's trip {gm} yet"]
    )
    return [
        *notes,
        *(gap.rstrip(".") for gap in gaps),
        *page.warnings,
        *page.board.caveats,
        *unseen,
    ]


def _opens_unread(page: Page) -> bool:
    return not page.board.paged and any(one.id is one.after is None for one in page.unread)


def _guessed(data: bytes, options: Options) -> Options | None:
    from parsers.forumguess import guess

    layout = guess(decode(data), options)
    return replace(options, forum=layout) if layout else None


def _forum_notes(
    source: str, page: Page, first: Post, options: Options, *, names_gm: bool
) -> Iterator[str]:
    if options.forum:
        yield (
            f"this site's engine is unknown, so [forum] in the config is a guess. It finds "
            f"{len(page.fragments)} posts, the first by {first.name}: {first.text[:60]!r}. It "
            "takes each name for an account that nobody else can post under. Check it with "
            "`adjudicator posts SOURCE`, and see that no private text shows there"
        )
    if page.is_later_page:
        whose = "" if names_gm else f", and its first poster, {first.name}, is taken for the GM"
        yield (
            f"this is not the thread's first page: earlier pages are not read{whose}. If the "
            "game began earlier, correct `threads` and `gm` in the config"
        )
    if page.next_page and not sources.is_url(source):
        yield "the thread has further pages; list each in `threads`, or give the thread's address"


def _forum_section(layout: ForumLayout | None) -> str:
    if not layout:
        return ""
    lines = {
        key: f"{key} = {json.dumps(value, ensure_ascii=False)}" if value else f'# {key} = ""'
        for key, value in asdict(layout).items()
    }
    return resources.text("adjudicator.app", "forum.toml.in").format(**lines) + "\n"


def from_demo(path: Path, name: str, language: str = "ru") -> None:
    known = demo_names()
    if name not in known:
        raise CannotRunError(f"There is no demo {name!r}. Choose from: {', '.join(known)}.")
    thread = path.with_name("demo-thread.json")
    for target in (path, thread):
        _refuse_overwrite(target)
    original, filled = demos() / name / "thread.json", demos() / name / _SHEETS
    text = config_text(name, files.read_json(original)["posts"][0]["trip"], thread.name, language)
    if filled.exists():
        text = _with_sheets(text, path, files.read_text(filled))
    try:
        shutil.copyfile(original, thread)
    except OSError as error:
        raise CannotRunError(
            f"Cannot write {thread}: {error.strerror}. Use another folder."
        ) from error
    files.write_text(path, text)


def _with_sheets(text: str, path: Path, filled: str) -> str:
    """Write the character sheets beside the config, and return its text with them named."""
    _refuse_overwrite(path.with_name(_SHEETS))
    secret_files.write(path.with_name(_SHEETS), filled)
    return _starting_from(text, _SHEETS)


def _starting_from(text: str, start: str) -> str:
    return text.replace('# start = "position.json"', f'start = "{start}"')


def config_text(rulebook: str, gm: str, source: str, language: str = "ru") -> str:
    values = {"rulebook": rulebook, "gm": gm, "thread": source, "language": language}
    quoted = {key: json.dumps(value, ensure_ascii=False) for key, value in values.items()}
    return resources.text("adjudicator.app", "config.toml.in").format(**quoted)


def demo_names() -> list[str]:
    return sorted(demo.name for demo in demos().iterdir())


def demos() -> Path:
    """The build puts the demos into the package; a checkout has them beside it."""
    built = _PACKAGE / "demos"
    return built if built.is_dir() else _PACKAGE.parent / "fixtures" / "demos"


def _refuse_overwrite(path: Path) -> None:
    if path.exists():
        raise CannotRunError(
            f"{path} already exists, and init never overwrites. Use another folder."
        )
