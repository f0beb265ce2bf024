"""Seeded bots play whole games, changing the book at random. The GM posts each draft."""

import random
from collections import Counter
from dataclasses import replace

import pytest

from adjudicator.engine.replay import Replay
from adjudicator.games.nomic.game import Nomic
from adjudicator.games.nomic.state import book
from adjudicator.outputs import draft, state
from parsers.boards import BOARDS
from tests.games.nomic.support import NomicTable

# A book with no way left to win is a deadlock too, which the GM ends.
PATIENCE = 25


class Bots:
    """Plays on from each position that can be saved, which keeps replay short and tests saving."""

    def __init__(self, seed, goal=3):
        self.random = random.Random(seed)
        self.table = NomicTable({"book.106.params.win_authority": goal}, seed=str(seed))
        self.whole = self.table.start, self.table.posts
        self.posts, self.saved_at, self.seen = [], 0, Counter()
        self.now = self.table.state()

    def look(self):
        table, posts = self.table, self.table.posts
        table.posts = posts[self.saved_at :]
        self.replay = table.judged()
        table.posts = posts
        self.now = state.as_json(self.replay)

    def post_draft(self):
        self.look()
        for part in draft.draft(self.replay, BOARDS["transcript"].markup).parts:
            self.table.post("GM", part)
        self.look()

    def proposal(self, names):
        pick = self.random.choice
        number = pick([n for n, rule in self.now["book"].items() if not rule["repealed"]])
        params = self.now["book"][number]["params"]
        name = pick(list(params) or [""])
        new = "1/4" if name.endswith("share") else self.random.randint(-1, 9)
        return pick(
            [
                f"отменить {number}",
                f"отменить {number}",
                f"в {number} заменить {params.get(name, 1)} на {new}",
                f"изменить {number}: {name} = {new}",
                f"сделать {number} иммутабельным",
                "правило: «Все здороваются»",
                f"разово отнять у {pick(names)} 15 очков",
            ]
        )

    def play_turn(self):
        table, chance, pick = self.table, self.random.random, self.random.choice
        names = [name for name, one in self.now["players"].items() if not one["out"]]
        leader, dice = self.now["leader"], self.now["book"]["202"]["params"]
        for _ in range(pick([1, 1, 2]) if names else 0):
            table.order(leader, f"Предлагаю {self.proposal(names)}")
        faces = [self.random.randint(1, dice["dice_sides"]) for _ in range(dice["dice_count"])]
        table.post(leader, f"[b]Кидаю[/b] ##{len(faces)}d{dice['dice_sides']}##", [faces])
        for name in names:
            other, lineup = pick(names), ", ".join(self.random.sample(names, len(names)))
            orders = [
                *("Дикая магия", "Рыцарь", f"Построение: {lineup}", f"Проверяю фракцию {other}"),
                *(f"Наношу 3 урона {other}", f"Даю 2 защиты {other}", f"Передаю 1 очко {other}"),
                f"Назначаю сражение: {other} против {pick(names)}",
            ]
            table.order(name, "Беру 1 авторитет" if chance() < 0.4 else pick(orders))
            if chance() < 0.2:
                table.order(name, f"Могущество: предлагаю {self.proposal(names)}")
            if chance() < 0.9:
                table.whisper(name, f"{pick(['за', 'за', 'за', 'против'])}. {other} — вор")
            if chance() < 0.04:
                table.order(name, pick(["Покидаю игру", "Предлагаю закончить игру"]))
        if chance() < 0.1:
            table.order(pick(["Лис", "Сова"]), "Хочу вступить", trip=f"!new{len(table.posts)}")

    def referee(self):
        table, turn = self.table, (self.now["turn"], self.now["turn_opened"])
        table.wait(25)
        for _ in range(3):
            self.post_draft()
            if self.now["over"] or turn != (self.now["turn"], self.now["turn_opened"]):
                break
        else:
            if self.now["waiting"]["what"] != "newcomers":
                table.order("GM", "Ход закрыт досрочно")
                self.look()
        self.answer_questions()

    def answer_questions(self):
        lost = {n for n in book.VITAL if self.now["book"][str(n)]["repealed"]}
        for label, verdict in self.replay.verdicts.items():
            for outcome in verdict.outcomes:
                if outcome.open_question and outcome.reason.phrase.key == "ask_gm.deadlock":
                    assert "107.intervene" in self.now["verdicts"][label]["rules"]
                    assert self.now["waiting"]["who"] == "GM" or self.now["over"]
                    lost.remove(number := outcome.reason.phrase.values["rule"])
                    self.seen["deadlock"] += 1
                    self.table.order("GM", f"Правило {number}: восстановить")
                elif outcome.open_question and outcome.reason.phrase.key == "ask_gm.mechanic":
                    rule = outcome.reason.phrase.values["rule"]
                    self.table.order("GM", f"Правило {rule}: автоматически")
        assert not lost
        self.look()

    def play(self):
        for _ in range(PATIENCE):
            self.play_turn()
            self.referee()
            if self.now["over"]:
                break
            if not self.now["extra"]["open"]:
                self.table.start, self.saved_at = self.now, len(self.table.posts)
        names = [name for name, one in self.now["players"].items() if not one["out"]]
        self.seen["ended by the rules" if self.now["over"] else "ended by the GM"] += 1
        if not self.now["over"]:
            self.table.order("GM", f"Победитель: {names[0]}")
        self.post_draft()
        for rule in self.now["extra"]["book"].values():
            self.seen.update(revision["kind"] for revision in rule["history"])
        return self


@pytest.mark.usefixtures("grammar_only")
def test_games_reach_their_end_and_every_deadlock_is_asked_about(full_size):
    seen, games = Counter(), 50 if full_size else 15
    for seed in range(games):
        bots = Bots(seed).play()
        assert bots.now["over"], seed
        # One replay of the whole thread comes to the same end as the saved positions did.
        whole = Replay(Nomic, replace(bots.table.record(), start=bots.whole[0])).game.position()
        assert whole == bots.replay.game.position(), seed
        seen += bots.seen
    print(seen)
    assert seen["ended by the rules"] >= games * 3 // 4
    assert min(seen[kind] for kind in ("repeal", "amend", "enact", "deadlock")) >= games * 2 // 5
