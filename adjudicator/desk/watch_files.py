"""The files that `watch` keeps, written from the desk's snapshot without holding it long."""

from __future__ import annotations

from adjudicator.app import outbox, verifying
from adjudicator.app.sync import Synced
from adjudicator.desk import png_process
from adjudicator.desk.snapshots import Snapshots
from adjudicator.disk import files
from adjudicator.outputs import picture, private_notes


def write(snapshots: Snapshots, synced: Synced) -> None:
    with snapshots.current() as (session, snapshot):
        session.synced, drafted, svg = synced, snapshot.drafted, snapshot.picture
        out, checked = (
            snapshot.config.out,
            verifying.verify(session, replay=snapshot.replay, known=snapshot.known),
        )
        private = private_notes.as_files(snapshot.replay, drafted.asides)
        tables = picture.tables(snapshot.replay)
    files.each(
        lambda: outbox.write_texts(out, drafted, private),
        lambda: outbox.write_questions(out, drafted),
        lambda: outbox.write_report(out, "report", checked, session.catalogue),
        lambda: outbox.write_picture(out, svg, png_process.png),
        lambda: outbox.write_picture(out, tables, png_process.png, "tables"),
    )
