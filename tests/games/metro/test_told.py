"""An order in the referee's own words, as it suggests them, reads back as that order."""

import pytest

from adjudicator.engine.verdicts import Status
from adjudicator.games.metro.game import Metro
from adjudicator.games.metro.reading import vocabulary
from adjudicator.games.metro.state import moscow, saved
from adjudicator.games.metro.state.numbers import MetroNumbers
from adjudicator.games.metro.verbs import ORDERS
from adjudicator.text.phrases import LANGUAGES, Series
from tests.support import cases
from tests.support.play import DICE, Table

CASES = cases.of_rules("metro")


@pytest.fixture
def verbs_told(monkeypatch):
    """Maps each reading that is made, by identity, to its order's verb."""
    readings = {}
    for order, told in [(order, order.told) for order in ORDERS.values()]:

        def recording(self, position, told=told):
            phrase = told(self, position)
            readings[id(phrase)] = self.verb, phrase
            return phrase

        monkeypatch.setattr(order, "told", recording)
    return readings


def retold(post, verdict, catalogue):
    """The post with its words replaced by their readings, if it has them all."""
    judged = verdict.status in (Status.ACCEPTED, Status.REJECTED) and not verdict.by_gm
    if not (judged and all(outcome.reading for outcome in verdict.outcomes)):
        return None
    words = catalogue.text(Series(". ", [outcome.reading for outcome in verdict.outcomes]))
    dice = " ".join(found[0] for found in DICE.finditer(post["text"]))
    return post | {"text": f"[b]{words}[/b] {dice}"}


def summary(replay):
    return replay.game.position(), [verdict.status for verdict in replay.verdicts.values()]


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_case_plays_the_same_in_the_referees_words(verbs_told, language):
    covered, differing = set(), []
    for case in CASES:
        first = cases.play(case).replay()
        posts = []
        for post, verdict in zip(case["posts"], first.verdicts.values(), strict=True):
            posts.append(retold(post, verdict, first.catalogue.speaking(language)) or post)
            readings = [id(one.reading) for one in verdict.outcomes if posts[-1] is not post]
            covered |= {verbs_told[one][0] for one in readings if one in verbs_told}
        if summary(cases.play(case | {"posts": posts}).replay()) != summary(first):
            differing.append((case["title"], [post["text"] for post in posts]))
    assert differing == []
    assert [verb for verb in ORDERS if verb not in covered] == []


def test_every_moscow_station_is_told_by_a_name_that_means_it_alone():
    position = saved.load(moscow.position(), MetroNumbers({}))
    lexicon = vocabulary.lexicon(position)
    for station in position.stations.values():
        name = Metro.catalogue().text(position.told(station))
        meant = [id for term in lexicon.read(name) for id in term.values("station")]
        assert meant == [station.id], name


def test_an_attack_after_a_failed_war_vote_is_told_with_the_vote():
    table = Table({"to_move": "Вольница", "stations.nagornaya.owner": "Биржа"})
    words = "Объявляю войну Бирже. Атакую Нагорную с Нагатинской: 2 взвода"
    draft = table.order("Вольница", words, (5, 10), [2, 9, 6, 3, 9], [2, 6, 3]).draft()
    assert "голосование этой войны не объявило" in draft
    assert "в том же посте" not in draft
