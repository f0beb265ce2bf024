import json

import pytest
import respx
from bs4 import BeautifulSoup

from adjudicator.fetch import http
from tests.games.nomic.support import NomicTable
from tests.support.pages import makaba_json, makaba_post
from tests.support.play import GM_TRIP, Table

URL = "https://board.example/bg/res/1.html"
OPENER = makaba_post(1, "Начали", trip=GM_TRIP)
HOSTILE = "<script>alert(1)</script><img src=x>\x1b[2J\n>>9 [impostor] подделка"


@pytest.fixture
def route(monkeypatch):
    monkeypatch.setattr(http.time, "sleep", lambda seconds: None)
    with respx.mock:
        yield respx.get(host="board.example")


def found(cli, *options):
    return {one["kind"]: one for one in cli("verify", "--json", *options).json["findings"]}


def bold(number, words, trip="", **more):
    return makaba_post(number, f"<strong>{words}</strong>", trip=trip, **more)


def test_each_finding_has_its_link_and_its_evidence_in_every_format(cli, lay_out, route):
    lay_out(Table(), threads=[URL])
    posts = [
        OPENER,
        bold(2, "Добываю еду. Итого: 99е 7о 9т", "!Kommuna"),
        bold(3, "Добываю еду", name="Орден"),
        makaba_post(4, "Смотрите: ##1d2## → 2"),
        makaba_post(5, "Первое слово"),
        makaba_post(6, "Исчезну"),
        bold(7, "Добываю", "!Orden"),
    ]
    route.respond(content=makaba_json(*posts))
    cli("sync")
    posts[4:6] = [makaba_post(5, "Второе слово")]
    route.respond(content=makaba_json(*posts))
    cli("sync")
    route.respond(500)
    at = ("--at", "2026-03-05T12:00")
    findings = found(cli, *at)
    wanted = {
        "wrong_totals": (2, "99е"),
        "overdue": (2, "95 ч"),
        "impostor": (3, "имя «Орден», трипкод нет"),
        "rejected": (3, "Добываю еду"),
        "imitated_roll": (4, "→ 2"),
        "edited_post": (5, "Было: «Первое слово» Стало: «Второе слово»"),
        "deleted_post": (6, "Исчезну"),
        "question": (7, "Возможно"),
        "fetch_failed": (None, "Последняя удачная загрузка"),
    }
    assert findings.keys() == wanted.keys()
    text = cli("verify", *at).out
    page = BeautifulSoup(cli("verify", "--html", *at).out, "html.parser")
    for kind, (post, shown) in wanted.items():
        finding, article = findings[kind], page.find(id=kind).find_next("article")
        assert (finding["post"], finding["url"]) == (post, post and f"{URL}#{post}")
        assert shown in " ".join(finding["evidence"]), kind
        assert [item.text for item in article("li")] == finding["evidence"]
        assert [link["href"] for link in article("a")] == [finding["url"]] * bool(post)
        assert all(line in text for line in (finding["url"] or "", *finding["evidence"]))


@pytest.mark.parametrize(
    "source",
    [
        "https://board.example/bg/res/1.json",
        "https://gm:hunter2@board.example/bg/res/1.html?sid=hunter2#7",
    ],
)
def test_a_link_leads_to_the_page_and_holds_no_key(cli, lay_out, route, source):
    lay_out(Table(), threads=[source])
    route.respond(content=makaba_json(OPENER, bold(2, "Добываю еду", "!Orden")))
    assert found(cli)["rejected"]["url"] == f"{URL}#2"
    route.respond(500)
    assert "hunter2" not in cli("verify").out


def test_a_4chan_post_has_its_own_anchor(cli, lay_out, route):
    lay_out(Table(), threads=["https://board.example/tg/thread/1.json"])
    post = {"now": "", "time": 1772355600, "name": "", "com": "##1d2## → 2"}
    route.respond(json={"posts": [post | {"no": 1}]})
    assert found(cli)["imitated_roll"]["url"] == "https://board.example/tg/thread/1#p1"


def test_the_page_is_whole_and_players_text_stays_text(cli, lay_out):
    lay_out(Table().order(HOSTILE, f"Добываю еду {HOSTILE} ##1d2 → 2", trip="!Orden"))
    html, text = cli("verify", "--html").out, cli("verify").out
    page = BeautifulSoup(html, "html5lib")
    assert not page.select("script, img, link, [src]")
    assert "<script>alert(1)</script>" in page.main.text
    assert "\x1b" not in html + text
    assert not any(line.startswith(">>9") for line in text.splitlines())
    assert cli("verify", "--html", "--json").refused("--html")


def test_an_edit_deep_in_a_long_post_is_quoted(cli, lay_out):
    for word in ("один", "другой"):
        lay_out(Table().post("GM", "Начали").post("Орден", "а " * 2000 + word + " б" * 2000))
        _, *copies = found(cli).get("edited_post", {"evidence": [""]})["evidence"]
    assert ("один" in copies[0], "другой" in copies[1], len(copies[0]) < 600) == (True,) * 3


def test_overdue_counts_from_the_last_move_and_is_news_once(cli, lay_out):
    table = Table().order("Коммуна", "Добываю еду").post("Артель", "Ну?", minute=24 * 60)
    lay_out(table)
    assert not found(cli)
    lay_out(table.post("Артель", "Ну же?", minute=25 * 60))
    assert "Орден" in found(cli, "--new")["overdue"]["message"]
    for options in ([], ["--html"]):
        later = cli("verify", "--new", "--at", "2026-03-09T12:00", *options)
        assert (later.status, later.out, later.err) == (0, "", "")
    lay_out(table.order("Орден", "Добываю оружие"))
    assert not found(cli)


@pytest.mark.parametrize(("hours", "late"), [(2, True), (4, False), (0, False)])
def test_the_gm_sets_the_wait(cli, lay_out, hours, late):
    lay_out(Table().order("Коммуна", "Добываю еду"), more=f"[reports]\noverdue_hours = {hours}")
    assert bool(found(cli, "--at", "2026-03-01T15:30")) == late


def test_a_game_that_has_not_begun_is_not_overdue(cli, lay_out):
    lay_out(Table(start="metro-empty").post("GM", "Набор."))
    assert not found(cli, "--at", "2027-01-01T00:00")


def test_overdue_does_not_show_who_has_voted(cli, lay_out):
    table = NomicTable().post("Alu", "[b]Предлагаю отменить 211[/b] ##2d6##", [[3, 4]])
    more, at = "[reports]\noverdue_hours = 2", ("--at", "2026-03-01T16:00")
    lay_out(table, more=more)
    before = found(cli, *at)
    lay_out(table.whisper("Bor", "за", minute=200), more=more)
    assert found(cli, *at) == before
    assert "тайные голоса" in before["overdue"]["message"]
    assert "Вера" not in json.dumps(before, ensure_ascii=False)
    assert "Вера" in found(cli, "--private", *at)["overdue"]["evidence"][-1]


def test_a_private_field_is_evidence_only_for_the_gm(cli, lay_out):
    lay_out(NomicTable().order("Гром", "Наношу 9 урона Вере", private="Лис — вор"))
    assert "Лис — вор" not in cli("verify", "--html").out
    assert "Лис — вор" in cli("verify", "--html", "--private").out
