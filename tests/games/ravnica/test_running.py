"""The game as its GM runs it: the demo, wordings, rulings, settings and secrets."""

import base64
import json
import re
from dataclasses import replace
from datetime import timedelta

import pytest
from hypothesis import given
from hypothesis import strategies as st
from nacl.public import PublicKey, SealedBox

from adjudicator.engine import hidden
from adjudicator.engine.record import Settings
from adjudicator.engine.replay import Replay
from tests.support.live import LiveTable, manual_examples
from tests.support.play import EPOCH

CLAIM = "Иск к Борису: вернуть долг; довод: расписка; цена: 30; ответчик в таверне"
OVERLOAD = "Собираю лампу: линза как фокус, кристалл как источник"
MAGIC = {"magic": True, "players.Ира.spells": ["Сон"]}


def table(changes=None, **more):
    return LiveTable("ravnica-seven", changes, **more)


def heard(played):
    played.order("Ира", CLAIM).order("Лавиния", "Беру дело 1")
    return played.order("Ира", "По делу 1: он должен").order("Борис", "Возражаю: это ложь")


def refused(played):
    return played.order("Ира", "Ультиматум Голгари: верните склад").order("Ярад", "Отклоняем")


def duelling(played):
    played.order("Ира", "Вызываю Бориса на дуэль").order("Борис", "Принимаю вызов")
    return played.whisper("Ира", "Рука: атака 3, уловка 2").whisper("Борис", "Рука: уловка 1")


def won(played):
    duelling(played).whisper("Ира", "Атака 3").whisper("Борис", "Уловка 1").post_draft()
    return played.whisper("Ира", "Уловка 2").whisper("Борис", "Пас")


def test_the_demo_shows_a_lawsuit_a_war_and_a_duel(cli, tmp_path):
    assert cli("init", "--demo", "ravnica").status == 0
    draft = cli("draft", "--out", "out").out
    for news in ("решение исполнено", "битва началась", "побеждает гильдия Иззет", "побеждает Ира"):
        assert news in draft
    assert "фонарь" not in draft and "сумма 7, цель 7" in cli("explain", "2").out
    state = cli("state", "--json").json
    assert state["magic"] and "attack 4" in state["players"]["Ира"]["deck"]
    assert "question" not in [one["status"] for one in state["verdicts"].values()]


def test_the_samples_in_the_sheets_work_once_uncommented(cli, tmp_path):
    played = table().post("GM", "Начинаем.")
    played.order("Ира", "Собираю фонарь: линза как фокус, кристалл как источник")
    (tmp_path / "thread.json").write_bytes(played.transcript())
    cli("init", "thread.json", "--rulebook", "ravnica")
    sheets = tmp_path / "sheets.toml"
    text = sheets.read_text("utf-8").rpartition("# [players")[0]
    sheets.write_text(re.sub(r'(?m)^# (?=\[|"|\w+ = )', "", text), "utf-8")
    assert "фонарь" in cli("state", "--json").json["players"]["Ира"]["devices"]


@pytest.mark.parametrize(
    ("changes", "named"),
    [
        ({"players.Ира.deck": ["атака 3"]}, "players.Ира.deck.1"),
        ({"players.Ира.will": 3.1}, "players.Ира.will"),
        ({"players.Ира.guild": "Изет"}, "the nearest is Иззет"),
        ({"players.Борис.standing": "servant"}, "players.Борис.guild"),
        ({"players.Ира.parts": {"гайка": 1}}, "players.Ира.parts"),
        ({"parts.линза.фокус": "много"}, "parts.линза.фокус"),
        ({"duels.1.sides": {"Ира": {}}}, "duels.1"),
        ({"cases.1.claimant": "Ира"}, "cases.1.defendant"),
    ],
)
def test_a_wrong_sheet_gets_a_message_that_names_the_field(cli, lay_out, changes, named):
    lay_out(table(changes).post("GM", "Начинаем."))
    assert cli("draft").refused(named)


@pytest.mark.parametrize(
    "words", [words for row in manual_examples("ravnica", "Orders") for words in row[1]]
)
def test_every_order_in_the_manual_is_read_without_doubt(words):
    [verdict] = table().order("Ира", words).replay().verdicts.values()
    assert verdict.outcomes[0].reading and "live.maybe_story" not in str(verdict.steps)


@pytest.mark.parametrize(
    "words", [words for row in manual_examples("ravnica", "Rulings") for words in row[0]]
)
def test_every_ruling_in_the_manual_is_carried_out(words):
    played = table({"players.Фибль.dies_at": "2026-03-02T12:00:00+03:00"}).whisper("Ира", OVERLOAD)
    heard(played).order("Лавиния", "Решение: взыскать 30").order("Ярад", "Вызываю Фибля на дуэль")
    duelling(played.order("Ира", "Ультиматум Голгари: верните склад"))
    before = played.whisper("Ира", "Атака 3").whisper("Борис", "Пас").replay().game.position()
    played.order("GM", words, minute=played._minute)
    assert played.status() == "accepted"
    if words.startswith("Перегрузка"):
        assert played["players.Ира.parts.линза"] == (2 if "без" in words else 1)
    else:
        assert played.replay().game.position() != before


@pytest.mark.parametrize(
    ("words", "beneficiary"),
    [
        ("Постановляю взыскать с Бориса 30 монет", "Ира"),
        ("Выношу решение по делу №1: Борис платит Ире 30", "Ира"),
        ("Решение: взыскать с истца 10 в пользу ответчика", "Борис"),
        ("Решение по делу 1: взыскать с Иры 10", None),
        ("Решение по делу 1: Борис ничего не должен", None),
        ("Решение по делу 1: отложено до завтра", None),
        ("Решение по делу 1 будет завтра", None),
    ],
)
def test_a_verdict_names_its_winner_or_is_a_question(words, beneficiary):
    played = heard(table()).order("Лавиния", words)
    assert played["cases.1.beneficiary"] == beneficiary
    assert played.status() == ("accepted" if beneficiary else "question")


@pytest.mark.parametrize(
    "words",
    [
        "Собираю фонарь из линзы как фокуса и кристалла как источника",
        "Собираю фонарь:\nлинза — фокус\nкристалл — источник",
        "Мастерю «фонарь»: линзу в роли фокуса, кристалл",
    ],
)
def test_a_build_in_other_words(words):
    assert list(table().whisper("Ира", words)["players.Ира.devices"]) == ["фонарь"]


@pytest.mark.usefixtures("grammar_only")
def test_a_device_with_more_words_to_its_name_is_a_question_for_the_grammar():
    words = "Собираю ночной фонарь: линза как фокус, кристалл как источник"
    assert table().order("Ира", words).status() == "question"


@pytest.mark.parametrize(
    "words",
    [
        "Ультиматум Голгари — это смешно",
        "Требую объяснений!",
        "Вхожу в таверну",
        "Иск к Борису: он мне должен, вот расписка",
        "Собираю фонарь: линза как фокус, кристалл как источник, если получится",
    ],
)
def test_doubtful_words_are_a_question_and_change_nothing(words):
    played = table().order("Ира", words)
    assert played.status() == "question"
    assert played.replay().game.position() == table().wait(1).replay().game.position()


@pytest.mark.parametrize(
    "words", ["Меняю свою уловку 2 на его уловку 1", "Меняю его уловку 1 на свою уловку 2"]
)
def test_a_swap_may_name_either_card_first(words):
    deck = won(table()).whisper("Ира", words)["players.Ира.deck"]
    assert "trick 1" in deck and "trick 2" not in deck


def test_the_posted_draft_opens_the_next_round_once():
    played = duelling(table()).whisper("Ира", "Атака 3").whisper("Борис", "Уловка 1")
    draft = played.wait(2000).draft()
    assert played["duels.1.phase"] == "reveal" and "Ира — атака 3, Борис — уловка 1" in draft
    played.post("GM", draft).post("GM", draft)
    assert (played["duels.1.phase"], played["duels.1.round"]) == ("round", 2)
    assert "Сводка" not in played.draft()


def test_notes_tell_each_player_only_his_share():
    played = won(table(MAGIC)).whisper("Ира", "Колдую «Сон» на Ярада").whisper("Ира", OVERLOAD)
    assert "рука побеждённого (Борис): уловка 1" in played.note("Ира")
    assert "сумма" not in played.note("Ира") and "защита 5" not in played.note("Ира")
    assert "«Сон»" in played.note("Ярад") and "Ира" not in played.note("Ярад")
    assert "примените эффект" in played.asides()
    assert "это Ира" in played.wait(60).note("Ярад")


def test_a_sealed_hand_needs_no_turn_and_only_its_authors_trip(cli, lay_out, tmp_path):
    played = table().order("Ира", "Вызываю Бориса на дуэль").order("Борис", "Принимаю вызов")
    lay_out(played)
    assert cli("sync").status == cli("seal-page").status == 0
    assert "<label hidden>" in (tmp_path / "seal.html").read_text("utf-8")
    key = PublicKey(bytes.fromhex(re.search(r"ключ ГМа: (\w{64})", cli("draft").out)[1]))
    box = SealedBox(key).encrypt(json.dumps(["Ира", 7, "Рука: атака 3"]).encode())
    seal = f"SEALED1 {base64.b32encode(box).decode().lower().rstrip('=')} END"
    lay_out(played.post("Ира", seal).post("Борис", seal))
    sides = cli("state", "--json").json["duels"]["1"]["sides"]
    assert (sides["Ира"]["hand"], sides["Борис"]["hand"]) == (["attack 3"], None)


@pytest.mark.parametrize("seed", "abcdef")
def test_an_overload_explodes_on_one_to_three_of_the_seeded_die(seed):
    explodes = hidden.face(seed, "overload/Ира/1", 6) <= 3
    played = table(seed=seed).whisper("Ира", OVERLOAD)
    assert (played["players.Ира.parts.линза"], "взрыв" in played.draft()) == (
        2 - explodes,
        explodes,
    )
    safe = table(seed=seed, rules={"explode_at_most": 0}).whisper("Ира", OVERLOAD)
    assert safe["players.Ира.parts.линза"] == 2


ORDERS = {
    "devices": "Собираю фонарь: линза как фокус",
    "court": CLAIM,
    "wars": "Вхожу на Арену",
    "duels": "Вызываю Бориса на дуэль",
    "spells": "Колдую «Сон» на Бориса",
}


@pytest.mark.parametrize("off", ORDERS)
def test_each_chapter_can_be_switched_off_alone(off):
    for chapter, words in ORDERS.items():
        played = table(MAGIC, rules={off: False}).order("Ира", words)
        assert played.status() == ("rejected" if chapter == off else "accepted")


def test_a_changed_setting_acts_from_the_next_post():
    record = table().order("Ира", "Вхожу на Арену").order("Борис", "Вхожу на Арену").record()
    first, second = record.entries
    change = Settings(record.settings.gm, {"wars": False})
    replay = Replay(table().rulebook, replace(record, entries=[first, change, second]))
    assert [one.status for one in replay.verdicts.values()] == ["accepted", "rejected"]


def test_settings():
    def under(**rules):
        return table(rules=rules)

    decided = heard(under(cycle_hours=1)).order("Лавиния", "Решение: взыскать 30")
    assert decided.wait(241)["cases.1.criminal"]
    hasty = under(hearing_hours=0).order("Ира", CLAIM).order("Лавиния", "Беру дело 1")
    assert hasty.order("Лавиния", "Решение: взыскать 30").status() == "accepted"
    assert under(sue_full_members=True).order("Ира", CLAIM.replace("Борису", "Яраду"))["cases"]
    ignored = under(ultimatum_hours=1).order("Ира", "Ультиматум Голгари: уйдите").wait(60)
    assert ignored["wars.1.state"] == "refused"
    assert refused(under(notice_hours=0)).order("Ира", "Битва в 13:00").rules() == ["war.arbiter"]
    assert duelling(under(duel_step_hours=1)).wait(60)["duels.1.phase"] == "over"
    short = duelling(under(max_rounds=1)).whisper("Ира", "Атака 3").whisper("Борис", "Пас")
    assert short["duels.1.phase"] == "over"
    wounded = won(under(agony_hours=1)).order("Ира", "Добиваю").order("GM", "Подтверждаю >>10")
    assert wounded["players.Борис.dies_at"] == (EPOCH + timedelta(minutes=70)).isoformat()


WHISPERS = [
    "",
    "Колдую «Сон» на Ярада",
    "Собираю фонарь: линза как фокус, кристалл как источник",
    "Собираю маяк: линза как фокус",
    "Нападаю на Ярада",
    "Покупаю «Искру» у Винкулюса",
    "Играю атаку 3",
    "Играю атаку 9",
]


@given(st.data())
def test_secrets_change_neither_the_draft_nor_the_report(data):
    def public():
        extra = data.draw(st.sampled_from(["", ", защита 1", ", защита 2, уловка 4"]))
        played = table(MAGIC | {"players.Ярад.will": data.draw(st.integers(0, 6))})
        played.order("Ира", "Вызываю Бориса на дуэль").order("Борис", "Принимаю вызов")
        played.whisper("Ира", f"Рука: атака 3{extra}").whisper("Борис", "Иду без карт")
        for _ in range(2):
            played.whisper("Ира", data.draw(st.sampled_from(WHISPERS)) or None)
        return played.public()

    assert public() == public()


def test_an_assault_waits_for_a_hand_of_five():
    table = LiveTable("ravnica-seven")
    hand = "Рука: атака 3, атака 1, уловка 2, защита 1"
    table.order("Ира", "Нападаю на Бориса", private=hand)
    assert not table.state().get("duels")
    assert "дуэль не началась" in table.note("Ира")
    assert table.whisper("Ира", f"{hand}, защита 2")["duels.1.phase"] == "hands"
