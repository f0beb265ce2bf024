"""In a game that only declares its words, an unclear order is no free roll either."""

from adjudicator import Game, Vocabulary
from tests.support.play import Table


class Divers(Game):
    has_turns = False
    vocabulary = Vocabulary(verbs={"dive": ["ныряю"], "rest": ["отдыхаю"]})

    def __init__(self, court, start, rules):
        self.court, self.pearls = court, start.get("pearls", [])

    def players(self):
        return {"Марго": "!M", "Флинт": "!F"}

    def position(self):
        return {"pearls": self.pearls}

    def recap(self):
        return []

    def hear(self, message):
        self.vocabulary.hear(self.court, message, self.players(), self.obey)

    def obey(self, hearing, message, order):
        self.court.journal.set(self, pearls=self.pearls + [one.total for one in message.rolls])


def tried_twice():
    table = Table(start={}, rulebook=Divers).order(
        "Марго", "Если повезёт, ныряю", (1, 6), trip="!M"
    )
    return table.order("Марго", "Ныряю", (6, 6))


def test_the_second_roll_is_a_question_and_holds_nothing_else():
    table = tried_twice().order("Марго", "Отдыхаю").order("Флинт", "Ныряю", (3, 6), trip="!F")
    assert [table.status(at) for at in (2, 3, 4)] == ["question", "accepted", "accepted"]
    assert table["pearls"] == [3] and ">>1: кубики к нему уже брошены" in table.explain(2)


def test_the_gms_answer_to_either_post_settles_it():
    assert tried_twice().order("GM", "Читать >>1 так: ныряю")["pearls"] == [1, 6]
    assert tried_twice().order("GM", "Подтверждаю >>2")["pearls"] == [6]
