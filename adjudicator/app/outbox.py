"""The files that `draft --out` and `watch` keep for the GM."""

from __future__ import annotations

import json
import os
from collections.abc import Callable, Mapping
from contextlib import suppress
from functools import partial
from pathlib import Path

from adjudicator.app.verifying import Report
from adjudicator.disk import files, secret_files
from adjudicator.engine.replay import Replay
from adjudicator.outputs import picture, private_notes, report, report_page
from adjudicator.outputs.draft import Drafted
from adjudicator.text.phrases import Catalogue
from parsers.markup import printable


def write_draft(folder: Path, replay: Replay, drafted: Drafted) -> None:
    files.each(
        lambda: write_texts(folder, drafted, private_notes.as_files(replay, drafted.asides)),
        lambda: write_picture(folder, picture.svg(replay), picture.png),
        lambda: write_picture(folder, picture.tables(replay), picture.png, "tables"),
    )


def write_texts(folder: Path, drafted: Drafted, private: Mapping[str, str]) -> None:
    files.each(
        lambda: secret_files.write_folder(folder / "private", private),
        lambda: files.write_parts(folder, "draft", drafted.parts),
        lambda: files.write_parts(folder, "next-thread", drafted.next_thread),
    )


def write_questions(folder: Path, drafted: Drafted) -> None:
    """It lies beside the files that the GM publishes, so it quotes no secret."""
    lines = filter(None, (drafted.stand_ins.get(one, one) for one in drafted.asides))
    secret_files.write(folder / "questions.txt", printable("\n".join(lines)) + "\n")


def write_picture(
    folder: Path, svg: str | None, render: Callable[[str], bytes], name: str = "map"
) -> None:
    source, image = folder / f"{name}.svg", folder / f"{name}.png"
    if svg is None:
        files.each(lambda: files.remove(source), lambda: files.remove(image))
    elif not (image.exists() and files.holds(source, svg) and _time(image) == _time(source)):
        files.each(
            lambda: files.write_bytes(image, render(svg)), lambda: files.write_text(source, svg)
        )
        # Rendering is slow, so an image bears the time of the SVG that it was made from.
        with suppress(OSError):
            os.utime(image, ns=(_time(source), _time(source)))


def _time(path: Path) -> int:
    return path.stat().st_mtime_ns


def write_report(folder: Path, name: str, checked: Report, catalogue: Catalogue) -> None:
    found, posts = checked.findings, checked.posts
    texts = {
        "txt": "\n".join(report.text(found, posts, catalogue)),
        "html": report_page.page(found, posts, catalogue),
        "json": json.dumps(report.as_json(found), ensure_ascii=False, indent=1),
    }
    paths = {folder / f"{name}.{kind}": f"{printable(text)}\n" for kind, text in texts.items()}
    files.each(*(partial(files.write_text, path, text) for path, text in paths.items()))
