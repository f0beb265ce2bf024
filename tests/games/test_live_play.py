"""Random play of the games with no turns, from the orders and rulings in their manuals."""

import json
import random
import re
from collections import Counter
from dataclasses import replace

import pytest

from adjudicator.engine.replay import Replay
from adjudicator.outputs import draft, explain, private_notes, report, state
from parsers.boards import BOARDS
from tests.support.live import LiveTable, manual_examples

BASES = {"bloodsquad": "bloodsquad-five", "ravnica": "ravnica-seven"}
NAME = re.compile(r"\b(?:Абигор|Наутуд|Борис|Ярад)[а-я]*")
PAUSES = {"bloodsquad": [0, 0, 0, 1, 1, 2, 6, 20], "ravnica": [0, 1, 5, 30, 60, 800]}


def played(game, seed, posts=150, bulletins=0):
    chance = random.Random(seed)
    table = LiveTable(BASES[game])
    orders = [words for row in manual_examples(game, "Orders") for words in row[1]]
    rulings = [words for row in manual_examples(game, "Rulings") for words in row[0]]
    rulings.remove("Игра окончена")
    names = list(table.start["players"])[:4]
    for number in range(1, posts + 1):
        minute = table._minute + chance.choice(PAUSES[game])
        if bulletins and chance.random() < bulletins:
            table.order("GM", "Сводка", minute=minute)
            continue
        if chance.random() < 0.2:
            consent = f"{chance.choice(['Разрешаю', 'Подтверждаю'])} >>{max(1, number - 1)}"
            table.order("GM", chance.choice([consent, chance.choice(rulings)]), minute=minute)
            continue
        words = ". ".join(chance.choices(orders, k=chance.choice([1, 1, 2])))
        words = NAME.sub(lambda _: chance.choice(names), words)
        if chance.random() < 0.1:
            words = " ".join(chance.sample(words.split(), len(words.split())))
        send = chance.choice([table.order, table.whisper])
        send(chance.choice(names), words, minute=minute)
    return table


def check_outputs(replay):
    draft.draft(replay, BOARDS["transcript"].markup)
    assert state.text(replay) and private_notes.as_files(replay, [])
    assert report.findings(replay, private=True)
    assert all(explain.explain(replay, label) for label in replay.verdicts)


@pytest.mark.parametrize("seed", range(6))
@pytest.mark.parametrize("game", BASES)
def test_no_play_stops_the_game_and_its_position_reads_back(game, seed):
    table = played(game, seed)
    for language in ("ru", "en"):
        check_outputs(replay := Replay(table.rulebook, replace(table.record(), language=language)))
    position = json.loads(json.dumps(state.as_json(replay)))
    assert LiveTable(position).replay().game.position() == replay.game.position()
    assert Counter(one.status for one in replay.verdicts.values())["accepted"] > 10
    for one in position["players"].values() if game == "bloodsquad" else ():
        assert 0 <= one["hp"] <= one["max_hp"]
        assert one["attack_left"]["red"] <= one["attack"]["red"]
