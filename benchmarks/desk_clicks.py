"""A click at the desk in a long Metro game against one in its first five turns, in Chromium.

`python -m benchmarks.desk_clicks FILE`, where FILE is a whole game's posts as JSON, gzipped or not.
`--keep FOLDER` keeps both games' databases for the next run. Needs the dev extras.
"""

from __future__ import annotations

import argparse
import gzip
import json
import tempfile
import time
from pathlib import Path
from statistics import median

from playwright.sync_api import Page, sync_playwright

from scripts.readme_pictures import desk
from tests.support.browsing import BROWSER, QUIET

THREAD, ROUNDS = 500, 7
CONFIG = '[game]\nrulebook = "metro"\ngm = {}\nthreads = {}\n'
# From the click until the notice of success is on the screen, which is after the new draft is.
CLICK = """button => new Promise(done => {
  const began = performance.now();
  const look = () => document.querySelector("#notice form")
    ? done(performance.now() - began) : requestAnimationFrame(look);
  button.click();
  look();
})"""


def lay_out(folder: Path, posts: list[dict]) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    names = {f"thread-{at}.json": posts[at : at + THREAD] for at in range(0, len(posts), THREAD)}
    for name, some in names.items():
        (folder / name).write_text(json.dumps({"format": "adjudicator-thread/1", "posts": some}))
    gm = json.dumps([posts[0]["trip"]])
    (folder / "config.toml").write_text(CONFIG.format(gm, json.dumps(list(names))))


def clicks(page: Page, url: str) -> float:
    page.goto(url)
    player = page.locator("#own-ruling option").nth(1).get_attribute("value")
    times = []
    for _ in range(ROUNDS):
        page.locator("[name=adjustment]").fill(f"{player} еда +1")
        page.locator("[data-with=adjustment]").click()
        times.append(page.locator("[data-insist]").evaluate(CLICK))
        page.keyboard.press("Escape")
        time.sleep(0.2)
    return median(times)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file", type=Path)
    parser.add_argument("--keep", type=Path)
    arguments = parser.parse_args()
    data = arguments.file.read_bytes()
    posts = json.loads(gzip.decompress(data) if data[:2] == b"\x1f\x8b" else data)["posts"]
    sixth = next(at for at, post in enumerate(posts, 1) if "[b]Ход 6[/b]" in post["text"])
    with tempfile.TemporaryDirectory() as scratch, sync_playwright() as playwright:
        browser, found = playwright.chromium.launch(executable_path=BROWSER, args=QUIET), []
        for name, some in (("short", posts[:sixth]), ("long", posts)):
            lay_out(folder := (arguments.keep or Path(scratch)) / name, some)
            with desk(folder) as url, browser.new_page() as page:
                page.set_default_timeout(600_000)
                found.append(clicks(page, url))
            print(f"{len(some)} posts: {found[-1]:.0f} ms")
    print(f"ratio: {found[1] / found[0]:.2f}")


if __name__ == "__main__":
    main()
