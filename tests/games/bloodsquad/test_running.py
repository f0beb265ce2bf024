"""The game as its GM runs it: the demo, sheets, rulings, settings and secrets."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from adjudicator.engine import hidden
from tests.support.live import LiveTable, manual_examples


def table(changes=None, **more):
    return LiveTable("bloodsquad-five", changes, **more)


def test_the_demo_shows_a_fight_through_to_recovery(cli, tmp_path):
    assert cli("init", "--demo", "bloodsquad").status == 0
    draft = cli("draft", "--out", "out").out
    assert "20:24 — Наутуд падает без сознания" in draft
    # The fight ends at 20:25; one minute unhealed, then 14 at double speed.
    assert "20:33 — Наутуд приходит в себя" in draft
    assert "Ситри" not in draft + cli("verify").out
    assert "substance.poison" in cli("explain", "5").out
    assert "вас отравили" in (tmp_path / "out/private/note-Абигор.txt").read_text("utf-8")
    verdicts = cli("state", "--json").json["verdicts"]
    assert "question" not in [one["status"] for one in verdicts.values()]


@pytest.fixture
def sheets(cli, tmp_path):
    played = table().post("GM", "Начинаем.").order("Наутуд", "Оглушаю Абигора")
    (tmp_path / "thread.json").write_bytes(played.transcript())
    assert "sheets.toml" in cli("init", "thread.json", "--rulebook", "bloodsquad").err
    return tmp_path / "sheets.toml"


def test_the_sample_sheet_works_once_uncommented(cli, sheets):
    text = sheets.read_text("utf-8")
    assert "sheets.toml" in cli("draft").err
    sample = text[text.index("# [players") : text.rindex("# [players")]
    more = '[players."Абигор"]\nrank = 0\n'
    sheets.write_text(text + sample.replace("\n# ", "\n").removeprefix("# ") + more, "utf-8")
    assert cli("draft").refused("sync --rejudge")
    assert cli("sync", "--rejudge").status == 0
    assert "Абигор без чувств" in cli("draft", "--at", "2026-03-01T12:07").out


@pytest.mark.parametrize(
    ("line", "named"),
    [
        ('rank = "граф"', "players.Вепар.rank"),
        ("max_hp = 0", "players.Вепар.max_hp"),
        ("attack = { yelow = 2 }", "the nearest is yellow"),
        ("defence = { red = -1 }", "players.Вепар.defence.red"),
        ('sees = ["black"]', "players.Вепар.sees.1"),
        ("maxhp = 5", "the nearest is max_hp"),
        ("max_hp = 5\nhp = 6", "players.Вепар.hp"),
        ('healing = "Никто"', "players.Вепар.healing"),
        ("wakes_at = 2026-03-01", "players.Вепар.wakes_at"),
        ('trip = "!a"\n[players."Ош"]\ntrip = "!a"', "players.Ош.trip"),
        ("[players.Ош]", "not valid TOML"),
    ],
)
def test_a_wrong_sheet_gets_a_message_that_names_the_field(cli, sheets, line, named):
    sheets.write_text(f'[players."Вепар"]\n{line}\n', "utf-8")
    assert cli("draft").refused(named)


@pytest.mark.parametrize(
    "words", [words for row in manual_examples("bloodsquad", "Rulings") for words in row[0]]
)
def test_every_ruling_in_the_manual_changes_the_position(words):
    played = table({"players.Ситри.compelled": True, "players.Абигор.hp": 90})
    played.order("Гремори", "Атакую Наутуда белой").order("Абигор", "Оглушаю Клавия")
    if "очнулся" in words:
        played.order("GM", "Поправка: Абигор оглушён")
    before = played.replay().game.position()
    played.order("GM", words, minute=played._minute)
    assert played.status() == "accepted"
    assert played.replay().game.position() != before


def test_a_ruling_on_a_secret_is_not_told_and_a_garbled_one_is_not_recorded(cli, lay_out):
    lay_out(table().post("GM", "Начинаем."))
    assert cli("rule", "Поправка: Абигор ранг 3").status == 0
    assert cli("rule", "Поправка: Абигор сила 3").refused("образец")
    assert cli("state", "--json").json["players"]["Абигор"]["rank"] == 3
    assert "ранг" not in cli("draft").out


def test_the_gm_may_allow_what_the_sheet_forbids():
    played = table({"players.Наутуд.attack.red": 0}).order("Наутуд", "Атакую Абигора красной")
    played.order("GM", "Разрешаю >>1").wait(5)
    assert (played["players.Абигор.hp"], played["players.Наутуд.attack_left.red"]) == (100, 0)


@pytest.mark.parametrize("seed", ["a", "b", "c", "d"])
def test_the_coin_comes_from_the_seed_and_is_revealed_at_the_end(seed):
    face = hidden.face(seed, "stun/Ситри/1", 2)
    played = table(seed=seed).order("Наутуд", "Оглушаю Ситри").order("Ситри", "Орёл")
    assert bool(played["players.Ситри.stunned_until"]) == (face == 2)
    assert "roll" not in played.draft()
    assert f"roll stun/Ситри/1 d2 is {face}" in played.order("GM", "Игра окончена").draft()


def hit(**rules):
    return table(rules=rules).order("Наутуд", "Атакую Абигора красной")


def test_settings_of_time():
    assert hit(time_scale=60)["attacks"][0]["due"] == "2026-03-01T17:01:00+03:00"
    assert hit(answer_minutes=2).wait(2)["players.Абигор.hp"] == 100
    assert hit(idle_minutes=1).wait(6)["fights"] == []
    quick = hit(finish_minutes=0, **{"damage.red": 150}).wait(5).order("Наутуд", "Добиваю")
    assert quick["players.Абигор.dead"]


def test_switches():
    assert "Абигор — 100" in hit(public_hp=True).wait(5).draft()
    narrow = table(rules={"green_max_targets": 1})
    assert narrow.order("Ситри", "Зелёная атака по Наутуду и Абигору").status() == "rejected"
    unseen = table(rules={"attack_reveals": False})
    unseen.whisper("Ситри", "Ухожу в золотую невидимость. Атакую Наутуда белой")
    assert "кто-то невидимый атакует" in unseen.draft() and "Ситри" not in unseen.public()


def test_a_wrong_setting_is_named(cli, lay_out):
    lay_out(table().post("GM", "Начинаем."), more="[rules]\ntime_scale = 0")
    assert cli("draft").refused("time_scale", "from 1")


@st.composite
def secrets(draw):
    ranks = sorted(draw(st.sets(st.integers(0, 5), min_size=2, max_size=2)))
    changes = {"players.Наутуд.rank": ranks[0], "players.Абигор.rank": ranks[1]}
    for name in ("Наутуд", "Абигор"):
        changes[f"players.{name}.max_hp"] = draw(st.integers(60, 300))
        changes[f"players.{name}.attack.white"] = draw(st.integers(1, 9))
    noise = ["", "Подливаю яд в бокал Абигора", "Белая личина: слуга", "Лечу Клавия", "Что-то бью"]
    return changes, draw(st.sampled_from(noise))


@given(secrets(), secrets())
def test_secrets_change_neither_the_draft_nor_the_report(one, other):
    def public(changes, whisper):
        played = table(changes).order("Гремори", "Подаю бокал Абигору")
        played.whisper("Ситри", whisper or None).order("Абигор", "Пью из бокала")
        played.order("Наутуд", "Оглушаю Абигора").order("Абигор", "Решка")
        played.order("Абигор", "Атакую Наутуда жёлтой").wait(6)
        return played.order("Наутуд", "Атакую белой").wait(25).public()

    assert public(*one) == public(*other)


def test_a_refusal_does_not_show_who_is_behind_a_look():
    def public(wearer):
        played = table({f"players.{name}.disguises": ["white"] for name in ("Ситри", "Абигор")})
        played.whisper("Ситри", "Белая личина: слуга" if wearer == "Ситри" else "Белая личина: паж")
        played.whisper(
            "Абигор", "Белая личина: паж" if wearer == "Ситри" else "Белая личина: слуга"
        )
        played.whisper("Ситри", "Наливаю кубок").whisper("Абигор", "Наливаю кубок")
        played.whisper(wearer, "Атакую Наутуда белой").order("Клавий", "Лечу Ситри")
        return [line for line in played.public().splitlines() if "наливает" not in line]

    assert public("Ситри") == public("Абигор")


def test_dropping_a_veil_that_is_not_worn_tells_nothing():
    played = table().order("Ситри", "Снимаю личину")
    assert played.status() == "ignored" and "Ситри" not in played.public()
