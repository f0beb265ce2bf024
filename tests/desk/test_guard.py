"""Other sites, in the GM's own browser, get nothing from the desk and change nothing."""

import io

import pytest

from adjudicator.desk import context
from tests.support.play import Table

OWN = {"Origin": "http://localhost"}


@pytest.fixture
def desk(desk_for):
    return desk_for(Table().order("Коммуна", "Добываю"))


@pytest.mark.parametrize(
    "headers, status",
    [
        ({"Host": "127.0.0.1:8642"}, 200),
        ({"Host": "localhost:9000"}, 200),
        ({"Sec-Fetch-Site": "cross-site", "Sec-Fetch-Dest": "document"}, 200),
        ({"Host": "board.example"}, 403),
        ({"Host": "127.0.0.1.board.example"}, 403),
        ({"Origin": "http://board.example"}, 403),
        ({"Sec-Fetch-Site": "cross-site", "Sec-Fetch-Dest": "iframe"}, 403),
        ({"Sec-Fetch-Site": "same-site", "Sec-Fetch-Dest": "script"}, 403),
    ],
)
def test_who_may_read(desk, headers, status):
    reply = desk.client.get("/", headers=headers)
    assert (reply.status_code, "Коммуна" in reply.text) == (status, status == 200)
    assert "default-src 'none'" in reply.headers["Content-Security-Policy"]


@pytest.mark.parametrize(
    "headers",
    [
        {},
        {"Origin": "null"},
        {"Origin": "http://board.example"},
        {"Origin": "http://localhost:81"},
        {"Origin": "http://board.example", "Host": "board.example"},
        OWN | {"Sec-Fetch-Site": "cross-site", "Sec-Fetch-Dest": "document"},
    ],
)
def test_only_its_own_page_may_write(desk, cli, headers):
    form = {"text": "Отменяю >>1", "basis": desk.basis}
    routes = desk.client.application.url_map.iter_rules()
    writing = [route.rule for route in routes if "POST" in route.methods]
    assert {"/rule", "/start", "/thread", "/file"} < set(writing)
    for path in writing:
        assert desk.client.post(path, data=form, headers=headers).status_code == 403
    assert desk.client.get("/rule", query_string=form).status_code == 405
    assert cli("rule", "--list").out == ""
    assert desk.client.post("/rule", data=form, headers=OWN).status_code == 200


def test_a_form_and_an_upload_have_their_sizes(desk, monkeypatch):
    assert desk.send("/inbox", player="Орден", message="a" * 2**18)[0] == 413
    assert desk.send("/thread", page=(io.BytesIO(b"a" * 2**19), "a.html"))[0] == 422
    monkeypatch.setattr(context, "MOST_UPLOAD_BYTES", 2**18)
    status, notice = desk.send("/thread", page=(io.BytesIO(b"a" * 2**19), "a.html"))
    assert status == 413 and "Слишком много" in notice.text()
