"""The whole game as one archive, to be unpacked into an empty folder."""

from __future__ import annotations

import io
import zipfile
from pathlib import Path

from adjudicator.app import seals
from adjudicator.app.session import Session
from adjudicator.disk import files
from adjudicator.fetch.sources import is_url


def archive(session: Session) -> bytes:
    """It holds every secret."""
    config, packed = session.config, io.BytesIO()
    pages = (config.folder / one for one in config.threads if not is_url(one))
    beside = config.path, config.start, seals.key_path(config), *pages

    def name(path: Path) -> str:
        whole, folder = path.resolve(), config.folder.resolve()
        return whole.relative_to(folder).as_posix() if folder in whole.parents else path.name

    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as zipped:
        zipped.writestr(name(config.database), session.store.db.serialize())
        for path in dict.fromkeys(one for one in beside if one and one.is_file()):
            zipped.writestr(name(path), files.read_bytes(path))
    return packed.getvalue()
