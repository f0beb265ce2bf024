"""`adjudicator serve` as a process, and its page in a real browser."""

import shutil
import subprocess
import sys
from contextlib import contextmanager

from playwright.sync_api import expect

BROWSER = next(filter(None, map(shutil.which, ("chromium", "chromium-browser"))), None)
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-quic"]
# Only a bound on waiting, for a busy machine.
PATIENCE_MS = 60_000
expect.set_options(timeout=PATIENCE_MS)


@contextmanager
def served():
    command = [sys.executable, "-m", "adjudicator", "serve", "--port", "0"]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen(command, text=True, **pipes) as process:
        try:
            yield process, process.stdout.readline().strip()
        finally:
            process.terminate()


@contextmanager
def desk_page(browser, **options):
    """The desk of this folder. The page must raise no error and ask nothing of another address."""
    permissions = ["clipboard-read", "clipboard-write"]
    with served() as (_, url), browser.new_context(permissions=permissions, **options) as tabs:
        page, faults, requests = tabs.new_page(), [], []
        page.set_default_timeout(PATIENCE_MS)
        page.on("pageerror", lambda error: faults.append(error))
        page.on("console", lambda line: "Policy" in line.text and faults.append(line.text))
        page.on("request", lambda request: requests.append(request.url))
        page.goto(url)
        yield page
        assert not faults
        assert all(request.removeprefix("blob:").startswith(url) for request in requests)


def clipboard(page):
    return page.evaluate("navigator.clipboard.readText()")
