"""The GM's rulings in his own words."""

from dataclasses import replace

import pytest
from msgspec import Raw

from adjudicator.engine import stored
from adjudicator.engine.court import Question
from adjudicator.engine.game import Game
from adjudicator.engine.history import History
from adjudicator.engine.replay import Replay
from adjudicator.engine.statements import Statement
from tests.support.gm_words import UNCLEAR, document, meant, result, table, wordings
from tests.support.live import LiveTable
from tests.support.play import Table


@pytest.mark.parametrize(("scene", "means", "words"), wordings("says"))
def test_a_wording_leaves_what_its_plain_twin_leaves(scene, means, words):
    played = table(scene, words)
    if means == UNCLEAR:
        silent, own = meant(scene, ""), str(len(played.posts))
        assert result(played) == silent | {"verdicts": silent["verdicts"] | {own: "question"}}
    else:
        assert played.status() == ("accepted" if means else "ignored")
        assert result(played) == meant(scene, means)


@pytest.mark.parametrize(("scene", "means", "words"), wordings("asked"))
def test_a_harder_wording_is_asked_about_or_read_rightly(scene, means, words):
    played = table(scene, words)
    assert played.status() == "question" or result(played) == meant(scene, means)


def test_a_question_suggests_the_whole_ruling_and_confirming_carries_it_out():
    played = table("metro", "Орден находит 2 еды")
    assert played["factions.Орден.food"] == 6
    offer = "Если это «Поправка: Орден еда +2», напишите жирным: Подтверждаю >>1"
    assert offer in played.asides()
    played.order("GM", "Подтверждаю >>1")
    assert (played.status(1), played["factions.Орден.food"]) == ("accepted", 8)


@pytest.mark.parametrize(
    ("scene", "words", "suggested"),
    [
        ("ravnica_purchase", "С обновкой!", "Подтверждаю >>1"),
        ("ravnica_purchase", "Не продам.", "Отменяю >>1"),
        ("ravnica_duel", "К барьеру, господа!", "Дуэль 1: раунд 2 открыт"),
        ("bloodsquad_berserk", "Наутуд косится на Абигора", "Цель: Наутуд Абигор"),
        ("nomic_late", "Сматываюсь.", "Ход закрыт"),
        ("metro_raid", "Мутанты сегодня не голодны", "Набега нет"),
        ("metro", "Ордену выдаю тяж и 3 вагона", "тяж-вагоны +1. Поправка: Орден вагоны +3"),
    ],
)
def test_words_that_fit_no_ruling_are_offered_the_likeliest(scene, words, suggested):
    assert f"{suggested}»" in table(scene, words).asides()


def test_a_confirmed_suggestion_acts_at_the_post_that_it_names():
    played = table("metro_refused", ">>1 разрешаю, если никто не против")
    assert (played.status(1), played.status(2)) == ("rejected", "question")
    played.order("GM", "Да, >>2 подтверждаю")
    assert (played.status(1), played["factions.Орден.weapons"]) == ("accepted", 11)


@pytest.mark.parametrize(
    ("answer", "food"), [("Не приказ >>1", 6), ("Читать >>1 так: Ордену +3е", 9)]
)
def test_a_question_on_the_gms_post_has_the_other_answers_too(answer, food):
    played = table("metro", "Орден находит 2 еды").order("GM", answer)
    assert (played.findings(), played["factions.Орден.food"]) == ([], food)


def test_explain_shows_the_words_that_a_ruling_was_read_from():
    explained = table("metro", "Ордену +2е").explain()
    assert "«Поправка: Орден еда +2»" in explained
    assert "так прочитаны слова «Ордену +2е»" in explained


def test_a_ruling_in_free_words_can_be_withdrawn():
    played = table("metro", "Ордену +2е")
    [ruling] = played.replay().rulings
    record = replace(played.record(), withdrawn=[(ruling.label, ruling.words)])
    assert Replay(played.rulebook, record).game.position()["factions"]["Орден"]["food"] == 6


def test_free_words_reach_back_into_a_closed_turn():
    played = Table({"to_move": "Биржа"}).order("Биржа", "Добываю еду")
    played.order("GM", "Ход 7", (2, 5), (5, 10), [4, 6, 10, 1, 3])
    before = played["factions.Биржа.food"]
    assert played.order("GM", ">>1 не засчитано")["factions.Биржа.food"] < before
    assert played.status(1) == "ignored"


def test_a_strangers_name_is_not_taken_for_the_player_who_is_answered():
    played = table("metro_refused", ">>1\n[b]Васе начисляю 2е[/b]")
    assert (played.status(), played["factions.Орден.food"]) == ("question", 6)


def test_a_logged_reading_stands_without_the_reader(monkeypatch):
    played, history = table("metro", "Ордену +2е"), History()
    Replay(played.rulebook, played.record(), history)
    monkeypatch.setattr(played.rulebook, "paraphrases", lambda *_: [])
    again = Replay(played.rulebook, played.record(), history)
    assert again.game.position()["factions"]["Орден"]["food"] == 8


@pytest.mark.parametrize("words", ["Ордену +2е", "Не приказ >>1"])
def test_a_post_that_an_older_release_stored_keeps_its_meaning(words):
    played, history = table("metro_acted", words), History()
    history.sentences().logged = {"2 ": Raw(stored.encode([Statement(words)]))}
    record = played.record()
    entries = [replace(one, logged=at) for at, one in enumerate(record.entries, 1)]
    format_1 = replace(record, entries=entries, format_1_until=2)
    for replay in (Replay(played.rulebook, record, history), Replay(played.rulebook, format_1)):
        assert [one.status for one in replay.verdicts.values()] == ["accepted", "ignored"]


def test_where_nobody_can_bold_the_gms_talk_is_not_searched():
    played = Table().post("GM", "Орден, не спи, у тебя 2 часа.")
    replay = Replay(played.rulebook, replace(played.record(), bold_orders=False))
    assert replay.verdicts["1"].status == "ignored"


@pytest.mark.parametrize("language", ["ru", "en"])
@pytest.mark.parametrize("scene", document("scenes"))
def test_a_posted_draft_holds_no_free_words(scene, language):
    played = table(scene)
    record = played.record
    played.record = lambda: replace(record(), language=language)
    played.post_draft()
    spoken = played.replay().ruling_index.spoken[str(len(played.posts))]
    assert [one.words for one in spoken if one.written or one.kind == "unsure"] == []


@pytest.mark.parametrize(
    ("start", "who", "order"),
    [
        ("metro-five", "Коммуна", "Добываю еду"),
        ("nomic-five", "Alu", "Передаю Вере 2 очка"),
        ("bloodsquad-five", "Наутуд", "Белая атака на Абигора"),
        ("ravnica-seven", "Ира", "Вызываю Бориса на дуэль"),
    ],
)
def test_not_an_order_undoes_a_reading_and_tells_the_thread_nothing(start, who, order):
    played = LiveTable(start).order(who, order)
    assert played.status(1) == "accepted"
    silent = LiveTable(start).post(who, "Привет").post("GM", "Привет")
    played.order("GM", "Не приказ >>1")
    assert (played.status(1), played.status(2)) == ("ignored", "accepted")
    assert result(played) | {"verdicts": {}} == result(silent) | {"verdicts": {}}
    assert played.draft() == silent.draft()
    assert "это не приказ" in played.explain(1)


@pytest.mark.parametrize(
    ("start", "change", "path", "values"),
    [
        ("metro-five", "еда -1", "factions.food", [7, 5, 6, 8, 9]),
        ("nomic-five", "очки +2", "players.points", [14, 27, 20, 5, 2]),
        ("bloodsquad-five", "хиты -10", "players.hp", [110, 140, 90, 60, 190]),
        ("ravnica-seven", "воля +1", "players.will", [4, 4.5, 5, 4, 4, 4, 4]),
    ],
)
def test_an_adjustment_for_everyone(start, change, path, values):
    cast, key = path.split(".")
    played = LiveTable(start).order("GM", f"Поправка: всем {change}")
    assert [one[key] for one in played[cast].values()] == values


class Purses(Game):
    """A plug-in that knows nothing of free words."""

    words = {"round": "Раунд {n}"}  # noqa: RUF012 - as the guide writes it

    def __init__(self, court, start, rules):
        self.court, self.coins, self.skipped = court, start["coins"], ()

    def players(self):
        return dict.fromkeys(self.coins)

    def hear(self, message):
        pass

    def skip(self, message, hearing, player):
        self.court.journal.set(self, skipped=(*self.skipped, player))

    def adjust(self, hearing, words):
        name, _, change = words.rsplit(" ", 2)
        if name not in self.coins:
            raise Question("gm", "ruling.no_player", players=list(self.coins))
        self.court.journal.set(self, coins=self.coins | {name: self.coins[name] + int(change)})

    def position(self):
        return {"coins": self.coins, "skipped": list(self.skipped)}

    def recap(self):
        return []


def purses(*posts):
    played = Table(start={"coins": {"Старый Ворон": 5, "Ая": 5}}, rulebook=Purses)
    for words in posts:
        played.order("GM", words)
    return played


def test_a_plug_in_gets_the_common_rulings_in_free_words():
    played = purses("Раунд 2", "Ворон пропускает ход", "Поправка: всем монеты -1")
    assert played.status(1) == "ignored"
    assert played["skipped"] == ["Старый Ворон"]
    assert played["coins"] == {"Старый Ворон": 4, "Ая": 4}


def test_a_plug_ins_adjustment_in_free_words_is_only_suggested():
    played = purses("Ворону +2 монеты")
    assert (played.status(1), played["coins.Старый Ворон"]) == ("question", 5)
    assert played.order("GM", "Подтверждаю >>1")["coins.Старый Ворон"] == 7
