"""Games with house rules, for the tests beside this file."""

from tests.games.nomic.support import NomicTable
from tests.support.paths import FIXTURES
from tests.support.play import Table

RULES = FIXTURES / "house-rules"


def text_of(name):
    [path] = RULES.glob(f"{name}-*.txt") if name.isdigit() else [RULES / f"{name}.txt"]
    return path.read_text("utf-8")


class WithHouseRules:
    def write(self, source, rule=""):
        escaped = source.replace("[", "\\[").replace("#", "\\#")
        return self.order("GM", f"Механика {rule}:\n{escaped}".replace(" :", ":", 1))

    def enter(self, source, rule=""):
        self.write(source, rule)
        assert self.status() == "accepted", self.explain()
        return self

    def use(self, *names):
        for name in names:
            self.enter(text_of(name))
        return self

    def does(self, by, words, *rolls, status="accepted", **more):
        self.order(by, words, *rolls, **more)
        assert self.status() == status, self.explain()
        return self

    def held(self, thing, owner=""):
        return (self[f"extra.house.values.{thing}"] or {}).get(owner)


class Nomic(WithHouseRules, NomicTable):
    def votes(self, **votes):
        for name, vote in votes.items():
            self.whisper(name, vote)
        return self

    def counter(self, name):
        return {who: one["counters"][name] for who, one in self["players"].items()}


class Metro(WithHouseRules, Table):
    def next_turn(self, pick=5):
        """The GM skips whoever is left, opens the next turn, and calls off its raid."""
        while who := self["to_move"]:
            self.order("GM", f"Пропускаю ход: {who}")
        self.order("GM", f"Ход {self['turn'] + 1}", (pick, 5), (1, 10), [1, 2, 3, 4, 5])
        if self["waiting.what"] == "raid_summary":
            self.order("GM", "Набега нет")
        return self
