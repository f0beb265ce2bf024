"""Two games that differ only in secrets, with the same public outcome, look the same."""

from hypothesis import given
from hypothesis import strategies as st

from adjudicator.games.nomic.state.position import ROLES
from adjudicator.outputs import report
from tests.games.nomic.support import NomicTable

VOTERS = ["Bor", "Вера", "Гром", "Копейка"]
NAMES = ["Alu", *VOTERS]
ROLE_WORDS = dict(zip(ROLES, ("маг", "вор", "воин"), strict=True))
NOISE = ["", "Наношу 5 урона Вере", "Вера — зюзя", "3 за", "Привет от кота", "Отменяю бросок"]


@st.composite
def secrets(draw, adopted):
    """Classes, factions, votes, wrong guesses and refused or unreadable whispers."""
    roles = {name: draw(st.sampled_from(ROLES)) for name in NAMES}
    changes = {f"players.{name}.class": role for name, role in roles.items()}
    changes |= {f"players.{n}.faction": draw(st.sampled_from(["chaos", "order"])) for n in NAMES}
    order = draw(st.permutations(VOTERS))
    if adopted:
        # Scores show who was paid as an early voter, so that much is public.
        order.sort(key=lambda name: name not in ("Bor", "Вера"))
    yes = draw(st.integers(3, 4) if adopted else st.integers(0, 2))
    whispers = [(name, "за" if at < yes else "против") for at, name in enumerate(order)]
    for _ in range(3):
        by, target = draw(st.permutations(NAMES))[:2]
        wrong = draw(st.sampled_from([role for role in ROLES if role != roles[target]]))
        whispers.append((by, draw(st.sampled_from([f"{target} — {ROLE_WORDS[wrong]}", *NOISE]))))
    return changes, whispers


def outputs(changes, whispers, stage):
    table = NomicTable(changes).order("Alu", "Предлагаю отменить 211")
    table.order("Гром", "Наношу 9 урона Вере").order("Вера", "Наношу 2 урона Bor")
    for by, words in whispers:
        table.whisper(by, words or None)
    if stage != "open":
        table.wait(20) if stage == "due" else table.close()
    return table.draft(), report.findings(table.judged(), private=False), table.points()


@given(st.data(), st.booleans(), st.sampled_from(["open", "due", "closed"]))
def test_secrets_change_neither_the_draft_nor_the_report(data, adopted, stage):
    one, other = (outputs(*data.draw(secrets(adopted)), stage) for _ in range(2))
    assert one == other
    assert ("принято" in one[0]) == (adopted and stage != "open")
    assert [finding.post for finding in one[1]] == ["2"]


def test_totals_are_told_only_if_the_gm_chooses():
    told = NomicTable(rules={"publish_tally": True}).adopt("Отменить 211").draft()
    assert "за — 4, против — 0" in told
    assert "против" not in NomicTable().adopt("Отменить 211").draft()
