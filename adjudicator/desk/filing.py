"""The files that `watch` keeps, written from the clerk's replay without keeping him long."""

from __future__ import annotations

from adjudicator import outbox
from adjudicator.desk import rendering
from adjudicator.desk.clerk import Clerk
from adjudicator.intake import files, secret_files
from adjudicator.intake.sync import Synced
from adjudicator.outputs import papers
from parsers.markup import printable


def write(clerk: Clerk, synced: Synced) -> None:
    with clerk.sitting() as (session, sitting):
        session.synced, drafted, svg = synced, sitting.drafted, sitting.picture
        out, checked = sitting.config.out, session.verify()
        private = papers.as_files(sitting.replay, drafted.asides)
    files.write_parts(out, "draft", drafted.parts)
    files.write_parts(out, "next-thread", drafted.next_thread)
    files.write_text(out / "questions.txt", printable("\n".join(drafted.asides)) + "\n")
    secret_files.write_folder(out / "private", private)
    outbox.write_report(out, "report", checked, session.catalogue)
    source, image = out / "map.svg", out / "map.png"
    if svg is None:
        files.remove(source, image)
    elif not (image.exists() and files.holds(source, svg)):
        # The SVG goes last, as the mark that the image is current.
        files.remove(source)
        files.write_bytes(image, rendering.png(svg))
        files.write_text(source, svg)
