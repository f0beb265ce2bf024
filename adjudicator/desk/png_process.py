"""A picture as PNG, made in another process: the renderer holds the interpreter for seconds."""

from __future__ import annotations

import subprocess
import sys
import threading
from functools import lru_cache

from adjudicator.errors import CannotRunError
from adjudicator.outputs import picture

_one_at_a_time = threading.Lock()


def png(svg: str) -> bytes:
    with _one_at_a_time:
        return _rendered(svg)


@lru_cache(maxsize=1)
def _rendered(svg: str) -> bytes:
    # -P keeps the game's folder off the import path.
    command = [sys.executable, "-P", "-m", __name__]
    done = subprocess.run(command, input=svg.encode(), capture_output=True)
    if done.returncode:
        cause = done.stderr.decode(errors="replace").strip().rpartition("\n")[2]
        raise CannotRunError(
            f"Cannot render the picture: {cause or 'the renderer was stopped'}. Use the SVG."
        )
    return done.stdout


if __name__ == "__main__":
    sys.stdout.buffer.write(picture.png(sys.stdin.buffer.read().decode()))
