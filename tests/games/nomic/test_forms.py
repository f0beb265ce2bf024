"""Whatever the model can word, the grammar reads exactly."""

from itertools import product

import pytest

from adjudicator.games.nomic.reading import topics
from adjudicator.games.nomic.reading.reader import _read
from adjudicator.games.nomic.reading.said import TextContext
from adjudicator.games.nomic.state import book
from adjudicator.games.nomic.verbs import ORDERS
from adjudicator.reading.model import forms
from adjudicator.reading.tokens import spelling
from adjudicator.text.phrases import say
from tests.games.nomic.support import NomicTable

FORMS = forms.of("adjudicator.games.nomic")
SECRET = ("vote", "vote_each", "guess", "cancel_vote")
# One post takes one side on closing the turn or ending the game, and either strikes or shields.
EXCLUSIVE = [
    {"close", "close_yes", "close_no"},
    {"end", "end_yes", "end_no"},
    {"damage", "defence"},
]
TEXTS = [
    "Рыцарь",
    "Ход длится до 12 часов",
    "20 часов на 12",
    "timeout_hours = 3",
    "Отменить правило 211. Предлагаю отменить 216, хотя нет, 217",
    "Кто скажет «дикая магия», платит 2 очка. Шучу? Нет: платит 3",
    "«Вор» — это «тот, кто «взял»»",
    'Слово "да" запрещено (кроме 1) утра, 2) вечера)',
    "Дать Вере 5 очков",
    "Передаю Вере 2 золотых, если ведущий кидает 3d6 вместо 2d6",
    "Сделать 106 иммутабельным; шанс 50%",
]
SAMPLES = {
    "rule": ["205"],
    "swap": ["в правиле 213 шанс мага: 80 → 60"],
    "price": ["40 очков"],
    "lineup": ["Вера, Alu, Гром, Bor, Копейка"],
    "slot": ["2"],
    "text": ["Ведущий платит 1 очко"],
}


def wordings(form):
    players, numbers = iter(["Вера", "Bor", "Гром"]), iter("312")
    options = []
    for slot in form.slots:
        counted = {"player": players, "number": numbers}.get(slot.kind)
        values = [next(counted)] if counted else SAMPLES.get(slot.kind) or FORMS.choices[slot.kind]
        options.append([*values[: 2 if slot.optional else None], *[None] * slot.optional])
    for chosen in product(*options):
        given = {slot.name: one for slot, one in zip(form.slots, chosen, strict=True) if one}
        # No order is both of these, and a ballot has at least one vote.
        if not given.keys() >= {"might", "instead"} and (given or form.name != "vote_each"):
            yield form.worded(given)


def heard(words):
    secret = words.startswith(("Голосую", "Угадываю", "Отменяю голос"))
    reading = _read(TextContext(POSITION, words, "Alu", secret=secret, story=words))
    assert not reading.doubts, words
    return [topics.worded(ORDERS[one.verb].of(one).told(POSITION)) for one in reading.orders]


POSITION = NomicTable().order("Alu", "Отменить 211").replay().game.judge.position


@pytest.mark.parametrize("form", FORMS.by_name.values(), ids=FORMS.by_name)
def test_each_form_is_the_referees_own_wording(form):
    for words in wordings(form):
        [told] = heard(words)
        assert spelling(told) == spelling(words)


@pytest.mark.parametrize("form", FORMS.by_name.values(), ids=FORMS.by_name)
def test_no_order_swallows_the_next(form):
    *_, first = every = list(wordings(form))
    for other in FORMS.by_name.values():
        mixed = any({form.name, other.name} <= group for group in EXCLUSIVE)
        if other is form or mixed or SECRET.count(form.name) + SECRET.count(other.name):
            continue
        options = list(wordings(other))
        for one, second in product({first, every[0]}, {options[0], options[-1], *options[3:4]}):
            assert heard(one + FORMS.joint + second) == heard(one) + heard(second), (one, second)


@pytest.mark.parametrize("text", TEXTS)
@pytest.mark.parametrize("form", ["enact", "rewrite"])
def test_a_quoted_text_is_kept_whatever_it_holds(form, text):
    words = FORMS.by_name[form].worded({"text": text, "rule_rewritten": "205"})
    assert heard(f"{words}\n{words}\nРыцарь") == [words, words, "Рыцарь"]


@pytest.mark.parametrize(
    "rule", [one for one in book.stock().values() if one.params], ids=lambda rule: rule.number
)
def test_every_parameter_can_be_changed_by_its_name(rule):
    for name, old in rule.params.items():
        new = "3/4" if name.endswith("_share") else old - 2 if old < 0 else old + 3
        move = say("change.param", what=say(f"param.{name}"), old=old, new=new)
        swap = topics.worded(say("change.numbers", rule=rule.number, params=[move]))
        words = FORMS.by_name["swap"].worded({"swap": swap})
        assert heard(words) == [words]
