import gc
import json
from dataclasses import dataclass

import pytest
from hypothesis import HealthCheck, settings
from playwright.sync_api import sync_playwright

from adjudicator.cli import main
from adjudicator.fetch import pace
from adjudicator.kit.rewording import Study
from adjudicator.text.phrases import Catalogue
from tests.support.browsing import BROWSER, QUIET
from tests.support.play import GM_TRIP

# The vocabularies and the models live to the end, and each collection would go through them.
gc.set_threshold(100_000, 50, 100)


def pytest_addoption(parser):
    parser.addoption("--full-size", action="store_true", help="the longest games, more examples")


def pytest_configure(config):
    settings.register_profile(
        "seeded",
        derandomize=True,
        database=None,
        deadline=None,
        max_examples=60 if config.getoption("--full-size") else 30,
        suppress_health_check=list(HealthCheck),
    )
    settings.load_profile("seeded")


@pytest.fixture
def full_size(request):
    return request.config.getoption("--full-size")


@dataclass
class Result:
    status: int
    out: str
    err: str

    @property
    def json(self):
        return json.loads(self.out)

    def refused(self, *names):
        """Exit 2 with one message, which has each of the names."""
        assert (self.status, self.out, self.err.count("\n")) == (2, "", 1), self.err
        return all(name in self.err for name in names)


@pytest.fixture(autouse=True)
def every_phrase_has_its_template(monkeypatch):
    """The product shows a phrase that it has no words for. In a test that is a fault."""

    def fail(catalogue, phrase):
        raise KeyError(phrase)

    monkeypatch.setattr(Catalogue, "without_template", fail)


@pytest.fixture(autouse=True)
def the_users_own_pace_is_left_alone(tmp_path, monkeypatch):
    monkeypatch.setattr(pace, "path", lambda: tmp_path / ".pace" / "pace.db")
    monkeypatch.setattr(pace, "_booked", {})


@pytest.fixture
def cli(tmp_path, monkeypatch, capsys):
    """Runs the command in process, in an empty folder."""
    monkeypatch.chdir(tmp_path)

    def run(*arguments):
        with pytest.raises(SystemExit) as ended:
            main([str(argument) for argument in arguments])
        return Result(ended.value.code, *capsys.readouterr())

    return run


@pytest.fixture
def lay_out(tmp_path):
    """Writes a table's thread, start position and config into that folder."""

    def write(table, threads=("thread.json",), more="", gm=(GM_TRIP,)):
        (tmp_path / "thread.json").write_bytes(table.transcript())
        (tmp_path / "start.json").write_text(json.dumps(table.start), "utf-8")
        (tmp_path / "config.toml").write_text(
            f'[game]\nrulebook = "{table.start["rulebook"]}"\ngm = {json.dumps(gm)}\n'
            f'threads = {json.dumps(threads)}\nstart = "start.json"\n{more}',
            "utf-8",
        )

    return write


_REWORDED = {}


@pytest.fixture(autouse=True)
def each_post_is_reworded_once(request, monkeypatch):
    """Tests replay the same posts many times with no log. Those of secrecy take no short cut."""
    reword = Study.rewording

    def remembered(study):
        post, background = study.message.post, study.background
        said = post.spans, post.name, post.files, study.message.words, study.part, study.settled
        key = hash(repr((said, post.private, background.facts, background.state(), study.written)))
        if key not in _REWORDED:
            _REWORDED[key] = reword(study)
        return _REWORDED[key]

    if "secre" not in request.node.nodeid:
        monkeypatch.setattr(Study, "rewording", remembered)


@pytest.fixture
def grammar_only(monkeypatch):
    """No post is reworded, as in a game that has no model."""
    monkeypatch.setattr(Study, "rewording", lambda _: None)


@pytest.fixture(scope="module")
def browser():
    if not BROWSER:
        pytest.skip("no chromium on PATH")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=BROWSER, args=QUIET)
