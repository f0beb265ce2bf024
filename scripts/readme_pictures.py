"""Make the pictures in docs/images from the Metro demo. Needs the dev extras and Chromium."""

from __future__ import annotations

import json
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import UTC, datetime
from pathlib import Path

from playwright.sync_api import sync_playwright

IMAGES = Path(__file__).resolve().parent.parent / "docs" / "images"
COMMAND = [sys.executable, "-m", "adjudicator"]
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-quic"]
# The demo leaves no question open, so its last order is given a word that the reader lacks.
CLEAR, UNCLEAR = "Добываю оружие", "Добываю самопалы"


def lay_out(folder: Path) -> None:
    subprocess.run([*COMMAND, "init", "--demo", "metro"], cwd=folder, check=True)
    path = folder / "demo-thread.json"
    thread = json.loads(path.read_text("utf-8"))
    last = thread["posts"][-1]
    last["text"] = last["text"].replace(CLEAR, UNCLEAR)
    # A game in play, not one that has waited for months.
    age = datetime.now(UTC) - datetime.fromisoformat(last["time"])
    for post in thread["posts"]:
        post["time"] = (datetime.fromisoformat(post["time"]) + age).isoformat(timespec="seconds")
    path.write_text(json.dumps(thread), "utf-8")


@contextmanager
def desk(folder: Path) -> Iterator[str]:
    command = [*COMMAND, "serve", "--port", "0"]
    with subprocess.Popen(command, cwd=folder, stdout=subprocess.PIPE, text=True) as server:
        try:
            assert server.stdout
            yield server.stdout.readline().strip()
        finally:
            server.terminate()


def photograph(folder: Path, url: str, chromium: str) -> None:
    config = folder / "config.toml"
    russian = config.read_text("utf-8")
    english = russian.replace('language = "ru"', 'language = "en"')
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium, args=QUIET)
        page = browser.new_page(viewport={"width": 1360, "height": 900})
        for name, settings in (("desk.png", english), ("desk.ru.png", russian)):
            config.write_text(settings, "utf-8")
            page.goto(url)
            page.wait_for_selector(".reading")
            page.screenshot(path=IMAGES / name)
        page.click(".reading")
        page.wait_for_selector("#notice form")
        (IMAGES / "map.png").write_bytes(page.request.get(f"{url}map.png", timeout=0).body())
        browser.close()


def main() -> None:
    chromium = shutil.which("chromium") or shutil.which("chromium-browser")
    if not chromium:
        sys.exit("There is no chromium on PATH. Install it and run again.")
    IMAGES.mkdir(exist_ok=True)
    with tempfile.TemporaryDirectory() as folder:
        lay_out(Path(folder))
        with desk(Path(folder)) as url:
            photograph(Path(folder), url, chromium)


if __name__ == "__main__":
    main()
