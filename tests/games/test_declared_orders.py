"""A small game that only declares its words, and posts worded freely for it."""

import pytest

from adjudicator import CannotRunError, Game, Order, Vocabulary
from adjudicator.engine.replay import Replay
from tests.support.play import Table

WORDS = Vocabulary(
    verbs={
        "sail": ["плыву в {port}", "отплываю", "иду", "держу курс"],
        "buy": ["покупаю {number?} {cargo}", "куплю", "беру", "закупаю"],
        "pay": ["плачу {player} {number}", "отдаю", "передаю"],
        "rob": ["граблю {player}", "нападаю", "абордаж"],
        "name": ["называю корабль {text}", "называю", "переименовываю"],
        "rest": ["отдыхаю", "стою на якоре"],
        "vote": ["голосую за {player}"],
    },
    things={
        "port": {"Тортуга": [], "Гавана": [], "Порт-Ройал": ["Ройал"]},
        "cargo": {"ром": [], "порох": [], "пушка": ["орудие"]},
    },
    units=["дублон", "монета", "бочка"],
)
CAST = ["Флинт", "Чёрная Борода", "Марго", "Сильвестр", "Морган"]


class Pirates(Game):
    has_turns = False
    vocabulary = WORDS

    def __init__(self, court, start, rules):
        self.court, self.done = court, start.get("done", [])

    def players(self):
        return {name: f"!{at}" for at, name in enumerate(CAST)}

    def position(self):
        return {"done": self.done}

    def recap(self):
        return []

    def hear(self, message):
        self.vocabulary.hear(self.court, message, self.players(), self.obey)

    def obey(self, hearing, message, order):
        assert isinstance(order, Order)
        parts = order.verb, order.player, order.number, order.thing, order.text
        told = " ".join(str(part) for part in parts if part is not None)
        self.court.journal.set(self, done=[*self.done, told + " (secret)" * order.secret])


def posted(words, **more):
    table = Table(start={}, rulebook=Pirates).post("GM", "Поднять паруса.")
    text = words if "[b]" in words or not words else f"[b]{words}[/b]"
    return table.post("Флинт", text or "Мастеру.", trip="!0", **more)


def done(table):
    return "; ".join(table.replay().game.done)


def heard(words):
    """The orders carried out; for a question, «?» and what the GM's confirming carries out."""
    table = posted(words)
    if table.status() != "question":
        return done(table)
    assert not done(table)
    return f"? {done(table.order('GM', 'Подтверждаю >>2'))}".strip()


# Model-written and model-labelled, before the reader was run on them. Since then «куплю» has been
# declared, and «заплачу», which has not, is expected to be a question.
WORDINGS = [
    ("Плывём на Тортугу!", "sail Тортуга"),
    ("Поднять якоря, черти! Держим курс на Гавану.", "sail Гавана"),
    ("Ветер попутный, так что отплываю в Порт-Ройал", "sail Порт-Ройал"),
    ("Пожалуй, поплыву в Гавану", "sail Гавана"),
    ("плыву в тартугу", "sail Тортуга"),
    ("Флинт идёт в Ройал", "sail Порт-Ройал"),
    ("Куплю три бочки рома", "buy 3 ром"),
    ("Закупаем порох, 12 бочек", "buy 12 порох"),
    ("Беру двадцать пять орудий", "buy 25 пушка"),
    ("Пакупаю ром", "buy ром"),
    ("Покупаю 2 пушки и 5 бочек пороха", "buy 2 пушка; buy 5 порох"),
    ("Скрипя зубами, отдаю Бороде 10 дублонов", "pay Чёрная Борода 10"),
    ("Сильве плачу пять монет, подавись", "pay Сильвестр 5"),
    ("Передаю 7 дублонов Моргану. Мы в расчёте.", "pay Морган 7"),
    ("Заплачу Марго 4", "? pay Марго 4"),
    ("На абордаж! Грабим Чёрную Бороду!", "rob Чёрная Борода"),
    ("Под покровом ночи нападаю на Моргана", "rob Морган"),
    ("граблю сильвестра", "rob Сильвестр"),
    ("Нападаю на ЧБ", "rob Чёрная Борода"),
    ("Называю корабль «Не плачу Марго 5»", "name Не плачу Марго 5"),
    ('Переименовываю шхуну в "Морж" и плыву в Гавану', "name Морж; sail Гавана"),
    ("Команда устала. Стоим на якоре.", "rest"),
    ("Сегодня отдыхаем, парни", "rest"),
    ("Покупаю ром, плачу Марго 3 и отплываю на Тортугу", "buy ром; pay Марго 3; sail Тортуга"),
    ("Море штормит, чайки орут. [b]Иду в Гавану[/b], там девки краше.", "sail Гавана"),
    ("Моргана не граблю, плыву в Гавану", "sail Гавана"),
    ("Не буду я платить Марго 10 дублонов", ""),
    ("Завтра поплыву на Тортугу", ""),
    ("Сунешься в мои воды — ограблю, Морган", ""),
    ("А можно купить 3 пушки?", ""),
    ("Вчера Морган грабил Марго", ""),
    ("Собираюсь напасть на Сильвестра", ""),
    ("Йо-хо-хо! Глава вторая", ""),
    ("Если Морган уйдёт из Гаваны, плыву в Гавану", "? sail Гавана"),
    ("Плачу Марго 5, если она отдаст карту", "? pay Марго 5"),
    ("Граблю Моргана вместе с Джеком", "? rob Морган"),
    ("Плыву на Тортугу, 15", "? sail Тортуга"),
    ("Отдаю Марго 2 изумруда", "? pay Марго 2"),
    ("Граблю Моргана. Шучу", "? rob Морган"),
    ("Плыву в Лондон", "?"),
]


@pytest.mark.parametrize(("words", "meant"), WORDINGS)
def test_a_free_wording(words, meant):
    assert heard(words) == meant


@pytest.mark.parametrize(
    ("words", "meant"),
    [
        ("Покупаю «ром»", "buy ром"),
        ("Называю корабль «Марго»", "name Марго"),
        ("Называю корабль: Чёрная Жемчужина", "name Чёрная Жемчужина"),
        ("1. Покупаю ром\n2. Плыву в Гавану", "buy ром; sail Гавана"),
        ("1) Покупаю ром 2) Плыву в Гавану", "buy ром; sail Гавана"),
        ("Плачу Марго 3, Моргану 4", "pay Марго 3; pay Морган 4"),
        ("Плачу Марго не 3, а 5. Осталось 7 монет", "pay Марго 5"),
        ("Плыву в Гавану. Ром кончился.", "sail Гавана"),
        ("Голосую за Бороду", "vote Чёрная Борода"),
        ("Голосую против Марго", "?"),
        ("Мой выбор — Марго", "?"),
        ("Плачу Марго до 5", "?"),
        ("Плачу Марго минус 5", "? pay Марго 5"),
        ("Плачу Марго 5%", "? pay Марго 5"),
        ("Плачу Марго -5", "? pay Марго 5"),
        ("Плачу Марго 5к", "? pay Марго 5"),
        ("Плачу Марго полторы сотни", "? pay Марго 100"),
        ("Плачу Марго 3. Плачу Марго 3", "? pay Марго 3"),
        ("Плачу Марго и Моргану 4", "? pay Марго 4; pay Морган 4"),
        ("Покупаю ром за 3", "? buy ром"),
        ("Граблю Моргна", "? rob Морган"),
        ("Плыву из Гаваны на Тортугу", "? sail Тортуга"),
        ("Плыву из Гаваны", "?"),
        ("Плыву мимо Гаваны", "? sail Гавана"),
        ("Делаю вид, что граблю Моргана", "? rob Морган"),
        ("Тронешь меня — граблю Моргана", "? rob Морган"),
        ("Граблю Моргана. Приказ отменяется", "? rob Морган"),
        ("Не буду я [b]грабить Моргана[/b]", "? rob Морган"),
    ],
)
def test_each_kind_of_trap(words, meant):
    assert heard(words) == meant


@pytest.mark.parametrize("words", [words for words, meant in WORDINGS if meant.strip("?")])
def test_a_suggestion_reads_back_as_itself(words):
    replay = posted(words).replay()
    told = [
        replay.catalogue.text(one.reading or one.suggestions[0])
        for one in replay.verdicts["2"].outcomes
    ]
    reread = posted("Абракадабрю").order("GM", f"Читать >>2 так: {'. '.join(told)}")
    assert done(reread) == heard(words).removeprefix("? ")


def test_a_secret_order_stays_secret_when_it_is_confirmed_or_read_again():
    def table():
        return posted("Отдыхаю", private="Граблю Моргана, если он спит")

    assert done(table().order("GM", "Подтверждаю >>2")) == "rest; rob Морган (secret)"
    assert done(table().order("GM", "Читать >>2 так: граблю Марго")) == "rest; rob Марго (secret)"


def test_the_open_part_is_read_again_where_only_it_was_in_doubt():
    table = posted("Плыву в Лондон", private="Граблю Марго")
    table.order("GM", "Читать >>2 так: плыву в Гавану")
    assert done(table) == "sail Гавана; rob Марго (secret)"


def test_a_logged_reading_outlives_its_words(monkeypatch):
    table = posted("Держу курс на Гавану")
    history = table.replay().history
    monkeypatch.setattr(Pirates, "vocabulary", Vocabulary({"rest": ["отдыхаю"]}))
    assert Replay(Pirates, table.record(), history).game.done == ["sail Гавана"]
    assert not done(table)


@pytest.mark.parametrize(
    "wordings",
    [[], ["{number} ставлю"], ["иду в {town}"], ["даю {number} {number}"], ["даю", "дарю {text}"]],
)
def test_a_wrong_declaration_is_named(wordings):
    with pytest.raises(CannotRunError, match="'odd' is declared wrongly"):
        Vocabulary({"odd": wordings})
