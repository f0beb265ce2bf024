"""What holds of any thread, however badly it is played."""

import json
import tempfile
from pathlib import Path

from hypothesis import given, settings
from hypothesis import strategies as st

from adjudicator.app.session import Session
from adjudicator.app.verifying import verify
from adjudicator.games.metro.state.goods import KINDS
from adjudicator.outputs import state
from tests.support.play import DICE, GM_TRIP, Table, base

FACTIONS = list(base()["factions"])
ORDERS = [
    "Добываю {goods}",
    "Мобилизую {n} взвода",
    "Строю {building} на станции {own} ##1d2##",
    "Строю блокпост на станции {own} со стороны станции {near} ##1d2##",
    "Сношу {building} на станции {own}",
    "Сталкерю со станции {own} ##5d10##",
    "Беру {goods}",
    "Захватываю станцию {near}",
    "Исследую станцию {near}: {n} взвода, {n} оружия ##5d10##",
    "Объявляю войну фракции {faction} ##1d10##",
    "Атакую станцию {near}: {n} взвода, {n} оружия ##5d10## ##3d10##",
    "Атакую станцию {near} ##5d10##",
    "Защищаюсь: {n} взвода, {n} оружия ##5d10## ##3d10##",
    "Пропускаю ход",
    "Что-то странное",
]
RULINGS = [
    "Пропускаю ход: {faction}",
    "Разрешаю >>{post}",
    "Отменяю >>{post}",
    "Поправка: {faction} еда -{n}",
    "Поправка: {own} владелец {faction}",
    "Новый ход ##1d5## ##1d10## ##5d10##",
]
WARS = {"relations.Коммуна:Орден": ["war"], "stations.rizhskaya.owner": "Артель"}


def add_post(table, chance, rulings):
    """Mostly from whoever is awaited, so that games get somewhere."""
    now = table.state()
    who = now["waiting"]["who"] if chance.random() < 0.8 else chance.choice([*FACTIONS, "GM"])
    own = [id for id, one in now["stations"].items() if one["owner"] == who] or list(
        now["stations"]
    )
    mouths = [m for id in own for m in now["stations"][id]["gates"] if m in now["stations"]]
    words = chance.choice(RULINGS if who == "GM" else ORDERS).format(
        goods=chance.choice(["еду", "оружие", "технику", "книгу"]),
        building=chance.choice(["насосы", "жильё", "торговые точки", "перевалочный пункт"]),
        own=now["stations"][chance.choice(own)]["name"],
        near=now["stations"][chance.choice(mouths or own)]["name"],
        faction=chance.choice(FACTIONS),
        n=chance.randint(1, 9),
        post=chance.randint(1, len(table.posts) + 1),
    )
    drafted = who == "GM" and (not rulings or chance.random() < 0.6)
    text = table.draft() if drafted else f"[b]{words}[/b]"
    rolls = [[chance.randint(1, int(s)) for _ in range(int(n))] for n, s in DICE.findall(text)]
    table.post(who, text, rolls)


def position(table):
    return {key: value for key, value in table.state().items() if key != "verdicts"}


@settings(max_examples=6)
@given(st.randoms(use_true_random=True))
def test_no_stock_goes_negative(chance):
    table = Table(WARS)
    for _ in range(40):
        add_post(table, chance, rulings=True)
        for faction in table["factions"].values():
            assert min(faction[kind] for kind in (*KINDS, "platoons")) >= 0


@settings(max_examples=6)
@given(st.randoms(use_true_random=True))
def test_a_refused_order_changes_nothing(chance):
    table = Table(WARS)
    for _ in range(40):
        before = position(table)
        add_post(table, chance, rulings=False)
        if table.status() == "rejected":
            # One with no dice waits for them.
            after = position(table)
            after["extra"]["open"] = before["extra"]["open"]
            assert after == before


@settings(max_examples=2)
@given(st.randoms(use_true_random=True))
def test_posts_may_arrive_at_once_or_one_at_a_time(chance):
    table = Table(WARS)
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        (folder / "start.json").write_text(json.dumps(table.start))

        def synced(database):
            (folder / "thread.json").write_bytes(table.transcript())
            (folder / "config.toml").write_text(
                f'[game]\nrulebook = "metro"\ngm = ["{GM_TRIP}"]\nthreads = ["thread.json"]\n'
                f'start = "start.json"\ndatabase = "{database}"'
            )
            with Session.open(folder / "config.toml") as session:
                session.sync()
                assert all(
                    f.kind != "history_changed" for f in verify(session, private=True).findings
                )
                return state.as_json(session.replay())

        for _ in range(30):
            add_post(table, chance, rulings=True)
            gradually = synced("gradual.db")
        assert gradually == synced("at-once.db")


@settings(max_examples=6)
@given(st.randoms(use_true_random=True))
def test_a_saved_position_plays_on_identically(chance):
    table, copy = Table(WARS), None
    for count in range(40):
        add_post(table, chance, rulings=False)
        if copy:
            copy.posts.append(table.posts[-1])
        elif count > 10 and not table["extra.open"]:
            copy = Table(start=table.state())
    if copy:
        assert position(copy) == position(table)
