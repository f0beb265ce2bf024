"""A Metro game of any length on a small map, and the config for its thread's file."""

from __future__ import annotations

from tests.support.play import GM_TRIP, Table, base

CONFIG = f"""[game]
rulebook = "metro"
gm = ["{GM_TRIP}"]
threads = ["{{}}"]
start = "start.json"
[rules]
law.period = 100000
"""
STORY = "В туннеле гуляет сквозняк, дозор жжёт костёр на шпалах. " * 6
POSTS_PER_TURN = 11


def long_game(posts: int) -> Table:
    """Every gate is welded, so no raid lands and each turn goes alike."""
    start = base()
    for station in start["stations"].values():
        station["gates"] = dict.fromkeys(station["gates"], "welded")
        station["yields"] = {"food": 1, "tech": 1}
    table, names = Table(start=start), list(start["factions"])
    for turn in range(posts // POSTS_PER_TURN):
        for slot in range(len(names)):
            table.post(names[(turn + slot) % len(names)], f"{STORY}[b]Добываю технику[/b]")
            table.post("Аноним", STORY, trip="")
        table.order("GM", f"Ход {start['turn'] + turn + 1}", (1, 5), (1, 10), [1, 2, 3, 4, 5])
    return table
