"""Players' own sums, checked against the engine's. The engine's count."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from adjudicator.engine.verdicts import Step
from adjudicator.games.metro.state import goods
from adjudicator.games.metro.state.context import MetroMove
from adjudicator.games.metro.state.goods import Goods
from adjudicator.games.metro.state.position import Faction
from adjudicator.reading.frames import Fit
from adjudicator.reading.grammar import Report
from adjudicator.text.phrases import say


def count(faction: Faction) -> Goods:
    return {**faction.stock, "platoons": faction.platoons}


def check(reports: Sequence[Report], before: Goods, after: Goods) -> Iterator[Step]:
    for report in reports:
        claimed = {
            kind: chunk.number
            for chunk in report.chunks
            for kind in chunk.term.values("goods") or ["platoons"] * chunk.term.means("platoons")
            if chunk.number is not None and not chunk.signed
        }
        # «Было» in a post with no order tells of a moment that we cannot place.
        if not claimed or (report.label == "before" and before == after):
            continue
        moments = {"before": [before], "after": [after]}.get(report.label or "", [before, after])
        if any(all(true.get(kind, 0) == n for kind, n in claimed.items()) for true in moments):
            yield Step("post.totals", say("totals.right", text=report.words))
            continue
        wrong = [
            say("totals.one", kind=say(f"kind.{kind}"), n=true, said=said)
            for kind, said in claimed.items()
            if (true := moments[-1].get(kind, 0)) != said
        ]
        yield Step("post.totals", say("totals.wrong", sums=wrong), True, "wrong_totals")


def check_price(move: MetroMove, fit: Fit, before: Goods) -> None:
    said = {kind: abs(number or 0) for kind, number in fit.counts("price")}
    if not said:
        return
    spent = goods.total([before, goods.times(move.faction.stock, -1)])
    paid = {kind: number for kind, number in spent.items() if number > 0}
    if paid and any(paid.get(kind, 0) != number for kind, number in said.items()):
        move.warn(
            "wrong_totals",
            "post.totals",
            "totals.price",
            said=goods.told(said),
            paid=goods.told(paid),
        )
