"""Real posts on other subjects, put in bold under the trip of the player who is awaited."""

import re
from collections import Counter
from datetime import UTC

import pytest

from parsers.board import Options
from parsers.sources import read_posts, split_page
from tests.games.nomic.support import NomicTable
from tests.support.paths import SHARED, needs_shared
from tests.support.play import Table


def chatter():
    for file in sorted((SHARED / "boards" / "samples").glob("2ch-*")):
        for post in read_posts(split_page(file.read_bytes()), Options(UTC)):
            if post.text.strip():
                yield re.sub(r"([\[#\\])", r"\\\1", post.text)


@needs_shared
# The goal is a tenth in both. Nomic misses it, since any sentence may be its leader's proposal.
@pytest.mark.parametrize(
    ("table", "by", "share"), [(Table, "Коммуна", 0.1), (NomicTable, "Alu", 0.3)]
)
def test_they_order_nothing_and_few_are_asked_about(table, by, share):
    statuses = {text: table().order(by, text).replay().verdicts["1"].status for text in chatter()}
    tally = Counter(statuses.values())
    assert not [text for text, status in statuses.items() if status not in ("ignored", "question")]
    assert tally.total() > 300 and tally["question"] <= tally.total() * share, tally
