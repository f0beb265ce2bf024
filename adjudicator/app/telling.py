"""The draft, against the log of what the thread has been told."""

from __future__ import annotations

from adjudicator.engine import stored
from adjudicator.engine.replay import Replay
from adjudicator.outputs import draft, posted
from adjudicator.outputs.draft import Drafted
from adjudicator.outputs.posted import Offer
from adjudicator.outputs.told import Told, Words
from adjudicator.store.database import Store
from parsers.markup import Markup

# The note of how far the log went when the GM's posts were last gone through.
_ACCOUNTED = "told until"
_KEPT_OFFERS = 200


class StoredTold(Told):
    def __init__(self, store: Store) -> None:
        self._db = store.db
        query = "SELECT subject, digests FROM told ORDER BY subject, seq"
        super().__init__(dict(store.db.execute(query)))

    def stored_words(self, subject: str) -> Words:
        query = "SELECT words FROM told WHERE subject = ? ORDER BY seq DESC"
        [words] = self._db.execute(query, (subject,)).fetchone()
        return stored.decode(words, dict[str, str], "a result that was told")

    def save(self) -> None:
        self._db.executemany(
            "INSERT INTO told (subject, digests, post, words) VALUES (?, ?, ?, ?)",
            (
                (subject, self.digests[subject], post, stored.encode(words).decode())
                for subject, (post, words) in self.fresh.items()
            ),
        )


def drafted(store: Store, replay: Replay, markup: Markup) -> Drafted:
    """Log what the GM's new posts have told, and keep this draft to know it when he posts it."""
    with store.writing():
        told, accounted = StoredTold(store), _accounted(store)
        unexplained = []
        new = draft.gm_posts(replay, logged_after=accounted)
        offers = _offers(store) if new else []
        closing = {turn.closed_by for turn in replay.turns if turn.number is not None}
        for entry in new:
            before = [offer for seen, offer in offers if seen < entry.logged]
            rows = posted.account_for(entry, before, told, closes=entry.label in closing)
            unexplained.append((entry.label, rows))
        made = draft.draft(replay, markup, told, unexplained)
        told.save()
        if new:
            store.set_note(_ACCOUNTED, str(replay.record.seen))
        for offer in made.offers:
            _keep(store, offer, replay.record.seen)
    return made


def _accounted(store: Store) -> int:
    note = store.note(_ACCOUNTED) or "0"
    return stored.decode(note, int, "the note of what was told")


def _offers(store: Store) -> list[tuple[int, Offer]]:
    rows = store.db.execute("SELECT seen, body FROM offers ORDER BY seq")
    return [(seen, stored.decode(body, Offer, "a kept draft")) for seen, body in rows]


def _keep(store: Store, offer: Offer, seen: int) -> None:
    body = stored.encode(offer).decode()
    same = "SELECT 1 FROM offers WHERE seen = ? AND body = ?"
    if not store.db.execute(same, (seen, body)).fetchone():
        added = store.db.execute("INSERT INTO offers (seen, body) VALUES (?, ?)", (seen, body))
        store.db.execute(
            "DELETE FROM offers WHERE seq <= ?", ((added.lastrowid or 0) - _KEPT_OFFERS,)
        )
