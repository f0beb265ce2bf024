"""`init`: a new game folder."""

from __future__ import annotations

import json
import shutil
from pathlib import Path

from adjudicator.config import config_file, rulebooks
from adjudicator.disk import files, secret_files
from adjudicator.engine.game import Ask
from adjudicator.errors import CannotRunError
from adjudicator.fetch import sources
from adjudicator.text import resources

_PACKAGE = Path(__file__).resolve().parent.parent
_SHEETS = "sheets.toml"


def from_thread(
    path: Path, source: str, rulebook: str, gm: str | None, ask: Ask | None = None
) -> list[str]:
    """Write a config for the thread, and return what the GM should know of its board."""
    _refuse_overwrite(path)
    game = rulebooks.find(rulebook)
    page, posts = sources.read_whole(source, config_file.default_options())
    gm = gm or posts[0].trip
    if not gm:
        raise CannotRunError(
            f"The opening post of {source} has no trip. Name the GM's with --gm TRIP."
        )
    if not sources.is_url(source) and path.parent.resolve() != Path.cwd():
        source = str(Path(source).resolve())
    text = config_text(rulebook, gm, source)
    posters = {post.trip: post.name for post in posts if post.trip and post.trip != gm}
    if ask and (position := game.interview(posters, ask)):
        start = path.with_name("position.json")
        _refuse_overwrite(start)
        secret_files.write(start, json.dumps(position, ensure_ascii=False, indent=1))
        text = _starting_from(text, start.name)
    elif sheets := game.sheets(posters):
        text = _with_sheets(text, path, sheets)
    files.write_text(path, text)
    unseen = (
        [] if any(post.trip == gm for post in posts) else [f"no post has the GM's trip {gm} yet"]
    )
    return [*page.warnings, *page.board.caveats, *unseen]


def from_demo(path: Path, name: str) -> None:
    known = sorted(demo.name for demo in demos().iterdir())
    if name not in known:
        raise CannotRunError(f"There is no demo {name!r}. Choose from: {', '.join(known)}.")
    thread = path.with_name("demo-thread.json")
    for target in (path, thread):
        _refuse_overwrite(target)
    original, sheets = demos() / name / "thread.json", demos() / name / _SHEETS
    text = config_text(name, files.read_json(original)["posts"][0]["trip"], thread.name)
    if sheets.exists():
        text = _with_sheets(text, path, files.read_text(sheets))
    try:
        shutil.copyfile(original, thread)
    except OSError as error:
        raise CannotRunError(
            f"Cannot write {thread}: {error.strerror}. Use another folder."
        ) from error
    files.write_text(path, text)


def _with_sheets(text: str, path: Path, sheets: str) -> str:
    """Write the character sheets beside the config, and return its text with them named."""
    _refuse_overwrite(path.with_name(_SHEETS))
    secret_files.write(path.with_name(_SHEETS), sheets)
    return _starting_from(text, _SHEETS)


def _starting_from(text: str, start: str) -> str:
    return text.replace('# start = "position.json"', f'start = "{start}"')


def config_text(rulebook: str, gm: str, source: str) -> str:
    values = {"rulebook": rulebook, "gm": gm, "thread": source}
    quoted = {key: json.dumps(value, ensure_ascii=False) for key, value in values.items()}
    return resources.text("adjudicator.app", "config.toml.in").format(**quoted)


def demos() -> Path:
    """The build puts the demos into the package; a checkout has them beside it."""
    built = _PACKAGE / "demos"
    return built if built.is_dir() else _PACKAGE.parent / "fixtures" / "demos"


def _refuse_overwrite(path: Path) -> None:
    if path.exists():
        raise CannotRunError(
            f"{path} already exists, and init never overwrites. Use another folder."
        )
