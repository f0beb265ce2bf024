"""The pace of requests, which outlives a process."""

import pytest
import respx

from adjudicator.fetch import pace
from tests.support.pages import makaba_json, makaba_post
from tests.support.play import GM_TRIP, Table


class Clock:
    def __init__(self):
        self.now = 1000.0

    def time(self):
        return self.now

    def sleep(self, seconds):
        self.now += seconds


@pytest.fixture
def clock(monkeypatch):
    monkeypatch.setattr(pace, "time", clock := Clock())
    return clock


def asked_at(clock, host, page="/1", *, new_process=True):
    if new_process:
        pace._booked.clear()
    with pace.turn(host, page):
        return clock.now - 1000


def test_draft_then_verify_keep_4chans_ten_seconds(cli, lay_out, clock):
    lay_out(Table(), threads=["https://boards.4chan.org/qst/thread/1"])
    with respx.mock:
        route = respx.get("https://a.4cdn.org/qst/thread/1.json")
        route.respond(content=makaba_json(makaba_post(1, "Начали", trip=GM_TRIP)))
        cli("draft")
        pace._booked.clear()
        cli("verify")
        assert (route.call_count, clock.now) == (2, 1010)


def test_another_thread_waits_a_second_and_another_site_does_not_wait(clock):
    asks = [("a.4cdn.org", "/1"), ("a.4cdn.org", "/2"), ("b.example", "/1"), ("b.example", "/1")]
    assert [asked_at(clock, *ask) for ask in asks] == [0, 1, 1, 2]


def test_processes_that_ask_at_once_form_a_queue(clock):
    waits = []
    clock.sleep = waits.append
    for _ in range(3):
        asked_at(clock, "a.4cdn.org")
    assert waits == [0, 10, 20]


def test_a_clock_that_was_set_back_makes_nobody_wait(clock):
    asked_at(clock, "a.4cdn.org")
    clock.now = 0
    assert asked_at(clock, "a.4cdn.org") == -1000


@pytest.mark.parametrize("spoilt", ["file", "folder"])
def test_without_its_file_a_process_still_keeps_its_own_pace(clock, spoilt):
    path = pace.path() if spoilt == "file" else pace.path().parent
    path.parent.mkdir(exist_ok=True)
    path.write_text("no database")
    assert [asked_at(clock, "a.4cdn.org", new_process=False) for _ in range(2)] == [0, 10]
