"""A game played and drafted in English."""

import re
from dataclasses import replace

import pytest

from tests.games.nomic.support import NomicTable

NICKS = {"Ann": "mage", "Bob": "warrior", "Cleo": "thief"}


class EnglishTable(NomicTable):
    def record(self):
        return replace(super().record(), language="en")

    def post_draft(self, *rolls):
        drafted = self.drafted()
        assert not re.search("[а-яё«»]", "".join([*drafted.parts, *drafted.asides]), re.IGNORECASE)
        super().post_draft(*rolls)
        assert self.status() in ("accepted", "ignored")
        return self

    def vote(self, words):
        self.order("Ann", words).post("Ann", "[b]Rolling[/b] ##2d6##", [[3, 4]])
        return self.whisper("Bob", "Aye").whisper("Cleo", "I vote yes, thanks")


def table(**changes):
    players = {
        name: {"trip": f"!{name}", "points": 20, "class": role} for name, role in NICKS.items()
    }
    start = {"rulebook": "nomic", "turn": 1, "leader": "Ann", "players": players}
    return EnglishTable(start=start | {"turn_opened": "2026-03-01T12:00:00+03:00"} | changes)


def test_a_game_is_started_from_its_drafts():
    game = EnglishTable(start={"rulebook": "nomic", "players": {}})
    game.post("GM", "Welcome.").post_draft()
    game.order("Ann", "I want to join", trip="!Ann").order("Bob", "Count me in!", trip="!Bob")
    assert game.bold()[0] == "The game begins"
    assert (game.post_draft()["turn"], game["leader"]) == (1, "Ann")
    assert "Every rule has one of two statuses" in game.posts[1]["text"]


def test_the_turn_post_closes_with_the_scores_it_shows():
    game = table().vote("I propose to repeal rule 211")
    game.order("Bob", "Deal 2 damage to Cleo").order("Cleo", "Convert 20 points to authority")
    assert game.bold()[0].startswith("Turn closed after >>6, mail until 2026-03-01")
    assert "Ann 29 (+9); Bob 19 (−1); Cleo 0 (−20), authority 1." in game.draft()
    assert game.post_draft().points() == {"Ann": 29, "Bob": 19, "Cleo": 0}
    assert (game["turn"], game["book.211.repealed"]) == (2, True)
    assert game.draft() == "[b]Turn 2[/b]\nWaiting for: Bob to propose; Bob to roll 2d6."
    assert game.post_draft()["turn"] == 2


def test_the_turn_post_confirms_new_numbers_and_gives_the_rule_in_english():
    game = table().vote("In rule 219, raise the reward from 15 to 20")
    assert "Confirm >>1" in game.bold()
    assert "A right guess earns 20 points" in game.draft()
    assert game.post_draft()["book.219.params.reward_points"] == 20


def test_the_english_text_of_a_rule_with_another_number_changes_only_that_number():
    text = "At the close, the leader's roll, if there was one, is added to the leader's points."
    assert table(book={"207": {"text": text}})["book.207.text"] == table()["book.207.text"]
    quorum = (
        "A proposal is adopted at the close if it has more votes for than against, "
        "and at least 1/2 of all players, rounded up, voted for it."
    )
    game = table().vote(f"Amend rule 208: “{quorum}”").post_draft()
    assert game["book.208.params.quorum_share"] == "1/2"


def test_an_addendum_is_told_in_english_and_survives_a_saved_position():
    game = table().vote("I propose to add to rule 219: a miss costs a point").post_draft()
    assert "already solved. Added in turn 1: “add to rule 219: a miss" in game.posts[-1]["text"]
    saved = game.order("GM", "Confirm >>1").state()
    assert EnglishTable(start=saved)["book.219"] == saved["book"]["219"]


@pytest.mark.parametrize("ability", ["Wild Magic", "Knight"])
@pytest.mark.parametrize("seed", [f"{number:064}" for number in range(6)])
def test_a_drafted_result_is_the_one_that_stands(ability, seed):
    game = table()
    game.seed = seed
    before = game.order("Cleo", f"I use {ability}").points()
    assert game.bold()[0].startswith(f"{ability} Cleo: ")
    assert (game.post_draft().status(), game.points()) == ("accepted", before)
    assert not any(line.startswith(ability) for line in game.bold())


def test_the_last_post_reveals_the_secrets_and_rules_nothing():
    game = table().order("GM", "Winners: Ann and Bob")
    assert "Classes: Ann mage, Bob warrior, Cleo thief" in game.draft()
    assert (game.post_draft().status(), game["winners"]) == ("ignored", ["Ann", "Bob"])


@pytest.mark.parametrize(
    ("ruling", "path", "value"),
    [
        ("Turn closed early", "leader", "Bob"),
        ("Class: Bob thief, Ann warrior", "players.Bob.class", "thief"),
        ("Player: Fox !abc", "players.Fox.trip", "!abc"),
        ("Adjust: Cleo points -3", "players.Cleo.points", 17),
        ("Adjust: Cleo authority +1", "players.Cleo.authority", 1),
        ("Adjust: Cleo is out", "players.Cleo.out", True),
        ("Leader: Cleo", "leader", "Cleo"),
        ("New trip: Bob !xyz", "players.Bob.trip", "!xyz"),
        ("Rule 219: reward_points = 5", "book.219.params.reward_points", 5),
        ("Rule 216: repeal", "book.216.repealed", True),
        ("Rule 216: manual", "extra.book.216.binding", "manual"),
        ("Rule 216: plugin welfare", "extra.book.216.binding", "welfare"),
        ("Rule 216 for turn 1: no effect", "players.Bob.points", 20),
        ("Skip: Ann", "waiting.what", "close"),
    ],
)
def test_rulings(ruling, path, value):
    game = table().order("GM", ruling)
    assert (game.status(), game[path]) == ("accepted", value)


def test_the_gm_states_a_result_and_a_death_roll():
    game = table().order("Bob", "Wild Magic").order("GM", "Wild Magic Bob: success, Wealth")
    game.order("GM", "Adjust: Cleo points -40")
    game.post("GM", "[b]Turn closed early\nDeath roll: Cleo[/b] ##1d10##", [[2]])
    assert (game["players.Bob.points"], game["players.Cleo.out"]) == (30, True)


def test_a_question_is_put_and_answered_in_english():
    game = table().order("Ann", "Bob 3")
    assert "If that means “Give points: Bob 3”" in "".join(game.drafted().asides)
    game.order("GM", "Read >>1 as: Give points: Bob 3")
    assert game["players.Bob.points"] == 23
