"""The files that `watch` keeps, written from the clerk's replay without keeping him long."""

from __future__ import annotations

from adjudicator import outbox, verifying
from adjudicator.desk import rendering
from adjudicator.desk.clerk import Clerk
from adjudicator.intake import files
from adjudicator.intake.sync import Synced
from adjudicator.outputs import papers
from parsers.markup import printable


def write(clerk: Clerk, synced: Synced) -> None:
    with clerk.sitting() as (session, sitting):
        session.synced, drafted, svg = synced, sitting.drafted, sitting.picture
        out, checked = sitting.config.out, verifying.verify(session, replay=sitting.replay)
        private = papers.as_files(sitting.replay, drafted.asides)
    outbox.write_texts(out, drafted, private)
    files.write_text(out / "questions.txt", printable("\n".join(drafted.asides)) + "\n")
    outbox.write_report(out, "report", checked, session.catalogue)
    outbox.write_picture(out, svg, rendering.png)
