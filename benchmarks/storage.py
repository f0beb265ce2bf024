"""The database after 500 polls of a thread that grows to 500 posts, against one poll of it."""

import random
import tempfile
from pathlib import Path

from adjudicator.app.session import Session
from tests.support.pages import makaba_json, makaba_post
from tests.support.server import serving

WORDS = ["туннель", "дрезина", "караван", "фонарь", "дозор", "костёр", "шпалы", "тишина"]


def sizes(folder, board, posts):
    chance = random.Random(1)
    thread = [makaba_post(n, " ".join(chance.choices(WORDS, k=60))) for n in range(1, posts + 1)]

    def poll(name, length):
        # A counter that moves at every poll, as 2ch's do.
        page = [post | {"lasthit": length} for post in thread[:length]]
        board.pages["/bg/res/1.json"] = makaba_json(*page)
        (folder / "config.toml").write_text(
            f'[game]\nrulebook = "metro"\ngm = ["!gm"]\ndatabase = "{name}"\n'
            f'threads = ["{board.url}/bg/res/1.html"]'
        )
        with Session.open(folder / "config.toml") as session:
            assert not session.sync().failures
        return (folder / name).stat().st_size

    gradual = [poll("gradual.db", length) for length in range(1, posts + 1)][-1]
    return gradual, poll("at-once.db", posts)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as name, serving() as server:
        gradual, at_once = sizes(Path(name), server, 500)
    print(f"500 polls: {gradual >> 10} KB; one: {at_once >> 10} KB; ratio {gradual / at_once:.2f}")
