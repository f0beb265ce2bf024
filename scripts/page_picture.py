"""Make docs/images/page.png from the Metro demo. Needs the dev extras and Chromium."""

from __future__ import annotations

import io
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

from PIL import Image
from playwright.sync_api import Page, sync_playwright
from readme_pictures import COMMAND, IMAGES, QUIET

WIDTH, HEIGHT, GAP = 375, 760, 24
FACTION, STATION, MOVE = "Грибники", "Алексеевская", "насосы"


def screens(page: Page) -> Iterator[bytes]:
    page.wait_for_selector("#map svg")
    page.select_option("#player", FACTION)
    page.select_option("#station", label=STATION)
    yield page.screenshot()
    page.locator("#place-orders summary", has_text="Стройка").click()
    move = page.locator("#place-orders .order", has_text=MOVE)
    move.evaluate("one => one.scrollIntoView({block: 'center'})")
    move.click()
    yield page.screenshot()
    page.click("#close")
    page.select_option("#station", "")
    page.select_option("#player", "")
    page.click("#earlier")
    page.evaluate("scrollTo(0, 100)")
    yield page.screenshot()


def main() -> None:
    chromium = shutil.which("chromium") or shutil.which("chromium-browser")
    if not chromium:
        sys.exit("There is no chromium on PATH. Install it and run again.")
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        for arguments in (["init", "--demo", "metro"], ["page"]):
            subprocess.run([*COMMAND, *arguments], cwd=folder, check=True)
        browser = playwright.chromium.launch(executable_path=chromium, args=QUIET)
        page = browser.new_page(viewport={"width": WIDTH, "height": HEIGHT}, is_mobile=True)
        page.goto(Path(folder, "game.html").as_uri())
        shots = list(screens(page))
    sheet = Image.new("RGB", ((WIDTH + GAP) * len(shots) + GAP, HEIGHT + 2 * GAP), "#5b6472")
    for at, shot in enumerate(shots):
        sheet.paste(Image.open(io.BytesIO(shot)), (GAP + at * (WIDTH + GAP), GAP))
    sheet.save(IMAGES / "page.png", optimize=True)


if __name__ == "__main__":
    main()
