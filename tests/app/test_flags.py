"""Flags, from a founding post on a board to the map."""

import base64
import json
import re
from io import BytesIO
from pathlib import Path

import pytest
from PIL import Image

from adjudicator.app.watch import Watcher
from adjudicator.desk import png_process
from adjudicator.desk.polling import DeskWatcher
from adjudicator.desk.snapshots import Snapshots
from adjudicator.outputs import picture
from adjudicator.store.database import now
from parsers.attachments import first_picture
from tests.support.server import serving

THREAD, FILE = "/bg/res/1.json", "/bg/src/1/2.jpg"
FOUNDING = "Название: Коммуна, идеология: социализм, станция: Сокольники, цвет: красный"


def image(colour, size=(300, 200), kind="JPEG"):
    Image.new("RGB", size, colour).save(data := BytesIO(), kind)
    return data.getvalue()


def post(number, trip, comment, path=None):
    return {
        **{"num": number, "timestamp": 1772355600 + number, "name": "Аноним", "trip": trip},
        **{"comment": comment, "files": [{"path": path}] if path else None},
    }


@pytest.fixture
def board(cli, monkeypatch):
    monkeypatch.setattr(picture, "png", lambda svg: b"")
    with serving() as server:
        posts = [post(1, "!GM", "Игра"), post(2, "!K", f"<strong>{FOUNDING}</strong>", FILE)]
        server.pages[THREAD] = json.dumps({"threads": [{"posts": posts}]}).encode()
        server.pages[FILE] = image("red") + b"<script>"
        assert cli("init", server.url + THREAD).status == 0
        yield server


def flags_drawn(cli):
    assert cli("draft", "--out", "out").status == 0
    found = re.findall(r'base64,([^"]+)', Path("out/map.svg").read_text("utf-8"))
    return [base64.b64decode(one) for one in found]


def colour(png):
    return tuple(round(one / 255) for one in Image.open(BytesIO(png)).getpixel((5, 5)))


def test_a_flag_is_fetched_once_encoded_anew_and_kept(cli, board):
    [flag] = flags_drawn(cli)
    assert flag.startswith(b"\x89PNG") and b"script" not in flag and colour(flag) == (1, 0, 0)
    assert Path("out/map.svg").read_text("utf-8").count('href="#flag-1"') == 2
    del board.pages[FILE]
    assert flags_drawn(cli) == [flag]
    assert [path for path, _ in board.requests].count(FILE) == 1


def test_the_gm_replaces_hides_and_shows_a_flag(cli, board):
    Path("new.png").write_bytes(image("blue", kind="PNG"))
    assert cli("flag", "Коммуна", "new.png").out == "Коммуна: shown\n"
    assert cli("flag", "Коммуна", "--hide").out == "Коммуна: hidden\n"
    assert flags_drawn(cli) == []
    cli("flag", "Коммуна", "--show")
    assert (
        cli("flag", "Коммуна", "config.toml").status == cli("flag", "Орден", "--hide").status == 2
    )
    assert list(map(colour, flags_drawn(cli))) == [(0, 0, 1)]


@pytest.mark.parametrize(
    ("served", "why"),
    [
        (lambda: None, "answered 404"),
        (lambda: image("red")[:400], "not a whole PNG"),
        (lambda: bytes(5 << 20), "over 4 MB"),
        (lambda: image("red", (5000, 4000), "PNG"), "over 16 megapixels"),
    ],
)
def test_a_missing_or_broken_flag_leaves_the_star(cli, board, served, why):
    board.pages[FILE] = served()
    assert flags_drawn(cli) == []
    assert why in cli("flag").out


@pytest.mark.parametrize("desk", [False, True])
def test_a_running_watch_or_desk_fetches_a_flag_and_sees_it_hidden(cli, board, monkeypatch, desk):
    monkeypatch.setattr(png_process, "png", lambda svg: b"")
    config = Path("config.toml")
    watcher = DeskWatcher(config, Snapshots(config), list) if desk else Watcher(config, list)

    def poll():
        watcher.poll()
        for _ in range(10):
            watcher.tick(now())

    poll()
    assert "base64" in Path("out/map.svg").read_text("utf-8")
    cli("flag", "Коммуна", "--hide")
    poll()
    assert "base64" not in Path("out/map.svg").read_text("utf-8")


def test_a_redirect_off_the_board_is_not_followed(cli, board):
    with serving() as other:
        other.pages[FILE] = image("red")
        board.pages[FILE] = lambda handler: handler.reply(302, Location=other.url + FILE)
        assert "another host" in cli("flag").out
        assert other.requests == []


@pytest.mark.parametrize(
    ("served", "path"),
    [
        ('{"tim": "17", "ext": ".png"}', "/b/src/17.png"),
        ('{"files": [{"filename": "c4.png"}]}', "/file/c4.png"),
        ('<a href="#5">5</a><a href="/b/src/17.jpg">file</a>', "/b/src/17.jpg"),
        ('{"files": [{"path": "//other.example/17.png"}]}', None),
        ('{"files": [{"path": "/b/src/17.webm"}]}', None),
        ('{"files": null}', None),
    ],
)
def test_only_a_picture_on_the_boards_host_is_found(served, path):
    found = first_picture(served, "https://board.example/b/res/1.html")
    assert found == (path and f"https://board.example{path}")
