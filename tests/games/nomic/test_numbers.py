"""Nomic's numbers. The values here are the rules', never taken from the data file."""

import pytest

from adjudicator.games.nomic.game import Nomic
from tests.games.nomic.support import NomicTable

NO_NUMBERS = (101, 102, 103, 104, 105, 107, 201, 203, 204, 206, 207, 209, 211)
PARAMETERS = {rule: {} for rule in NO_NUMBERS} | {
    106: {"end_vote_hours": 24, "win_authority": 10, "convert_points": 20, "convert_authority": 1},
    202: {"min_proposals": 1, "max_proposals": 2, "dice_count": 2, "dice_sides": 6},
    205: {"timeout_hours": 20, "majority_hours": 6, "majority_share": "1/2"},
    208: {"quorum_share": "1/3"},
    210: {"adopted_points": 2, "early_share": "1/2", "early_points": 1}
    | {"failed_points": -1, "against_points": 0, "non_voter_points": -1},
    213: {"uses_per_cycle": 1, "mage_pct": 80, "thief_pct": 40, "warrior_pct": 20}
    | {"might_hours": 20, "influence_bonus": 2, "wealth_points": 10},
    214: {"uses_per_cycle": 1, "damage_cost": 1, "defence_cost": 1}
    | {"points_per_damage": 1, "blocked_per_defence": 1},
    215: {"uses_per_cycle": 1, "mage_pct": 20, "thief_pct": 40, "warrior_pct": 80}
    | {"tax_pct": 10, "shield_bonus": 2},
    216: {"duels_per_turn": 1, "die_sides": 10, "stake_share": "1/2"}
    | {"winner_pct": 80, "leader_pct": 20}
    | {"upset_gap": 5, "upset_winner_pct": 50, "upset_leader_pct": 50},
    217: {"objection_hours": 24},
    218: {"below_points": -10, "die_sides": 10, "dies_at_most": 5, "survivor_hours": 24},
    219: {"guesses_per_turn": 1, "reward_points": 15},
    220: {"picks_per_cycle": 1, "min_members": 1, "opposite_points": 4, "same_points": 4},
}


@pytest.fixture(scope="module")
def book():
    return NomicTable(start=Nomic.default_start())["book"]


def test_a_game_starts_with_these_rules_all_mutable(book):
    assert sorted(map(int, book)) == sorted(PARAMETERS)
    assert [number for number, rule in book.items() if rule["immutable"] or rule["repealed"]] == []


@pytest.mark.parametrize("rule", sorted(PARAMETERS))
def test_a_rules_numbers(book, rule):
    assert book[str(rule)]["params"] == PARAMETERS[rule]


@pytest.mark.parametrize(
    ("winners_points", "to_winner", "to_leader"),
    [(50, 16, 4), (35, 16, 4), (34, 10, 10)],
    ids=["the richer wins", "poorer by 5", "poorer by 6"],
)
def test_the_split_of_a_duels_stake(winners_points, to_winner, to_leader):
    table = NomicTable({"players.Вера.points": 40, "players.Гром.points": winners_points})
    table.order("Alu", "Назначаю сражение: Вера против Грома")
    table.order("Вера", "Бросок на сражение", (1, 10)).order("Гром", "Бросок на сражение", (2, 10))
    points = table.close().points()
    assert points["Вера"] == 20
    assert (points["Гром"], points["Alu"]) == (winners_points + to_winner, 12 + to_leader)
