"""The GM's own text around a draft, and how the whole would be read once it is posted."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from adjudicator.app import check_order
from adjudicator.app.session import Session
from adjudicator.engine.messages import squeezed
from adjudicator.engine.replay import Replay
from adjudicator.engine.verdicts import Outcome
from parsers.markup import Markup, printable, without_addresses


class Composed(NamedTuple):
    parts: list[str]
    # What the posts would rule besides what the draft alone does.
    added: list[Outcome]
    # Rulings of the draft that his text would spoil.
    lost: list[Outcome]


def around(
    session: Session, now: Replay, draft: Sequence[str], before: str, after: str
) -> Composed:
    parts = list(draft) or [""]
    before, after = (printable(text.replace("\r\n", "\n")) for text in (before, after))
    parts[0] = f"{before.strip()}\n\n{parts[0]}".strip()
    parts[-1] = f"{parts[-1]}\n\n{after.strip()}".strip()
    alone, whole = (_outcomes(session, now, texts) for texts in (draft, parts))
    heard = {words for words, _ in whole}
    return Composed(
        parts,
        [one for key, one in whole.items() if key not in alone],
        [one for (words, _), one in alone.items() if words not in heard],
    )


def _outcomes(
    session: Session, now: Replay, texts: Sequence[str]
) -> dict[tuple[str, str], Outcome]:
    markup, trip = session.markup, now.settings.gm[0]
    last = session.store.last_post(session.store.threads()[-1]["number"])
    posts = {
        f"draft{at}": replace(
            check_order.sample_post(_plain(text, markup)), trip=trip, id=last + at
        )
        for at, text in enumerate(texts, 1)
    }
    tried = check_order.with_posts(session, now, posts)
    found = (one for label in posts for one in tried.verdicts[label].outcomes)
    return {(squeezed(one.words), one.status): one for one in found}


def _plain(text: str, markup: Markup) -> str:
    """The board's bold and dice, as a transcript writes them."""
    opening, closing = map(re.escape, markup.bold.format("\0").split("\0"))
    bold = f"(?s){opening}(.+?){closing}" if closing else f"(?m)^{opening}(.+)$"
    dice = re.escape(markup.dice).replace(re.escape("{}"), "([0-9]{1,4})")
    text = re.sub(bold, r"[b]\1[/b]", without_addresses(text))
    return re.sub(dice, r"##\1d\2##", text) if markup.dice.count("{}") == 2 else text
