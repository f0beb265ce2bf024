from pathlib import Path

import pytest
from selectolax.lexbor import LexborHTMLParser

from adjudicator.desk import app, polling
from adjudicator.desk.polling import DeskWatcher
from adjudicator.desk.snapshots import Snapshots
from adjudicator.store.database import now
from tests.support.browsing import desk_page


class DeskInProcess:
    """The desk as its page uses it, polled by hand."""

    def __init__(self):
        config = Path("config.toml")
        self.snapshots = Snapshots(config)
        self.watcher = DeskWatcher(config, self.snapshots, list)
        self.client = app.create(config, self.snapshots, self.watcher).test_client()
        self.poll = self.watcher.check
        self.poll()

    def settle(self):
        for _ in range(10):
            self.watcher.tick(now())
            self.watcher.page.wait()

    def html(self, path="/"):
        return LexborHTMLParser(self.client.get(path).text)

    def text(self, selector="body", path="/"):
        return " ".join(self.html(path).css_first(selector).text().split())

    @property
    def basis(self):
        return self.html().css_first("main").attributes["data-basis"]

    def send(self, path="/rule", **form):
        data = form if "basis" in form else form | {"basis": self.basis}
        reply = self.client.post(path, data=data, headers={"Origin": "http://localhost"})
        return reply.status_code, LexborHTMLParser(reply.text)


@pytest.fixture(autouse=True)
def a_poll_is_waited_for(monkeypatch):
    """However busy the machine is."""
    monkeypatch.setattr(polling, "PATIENCE_SECONDS", 60)


@pytest.fixture
def desk_for(cli, lay_out):
    def opened(table, **options):
        lay_out(table, **options)
        return DeskInProcess()

    return opened


@pytest.fixture
def desk(browser, cli, lay_out):
    """Opens a table's desk in the browser."""

    def opened(table, **options):
        lay_out(table)
        return desk_page(browser, **options)

    return opened
