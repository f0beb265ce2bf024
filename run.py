#!/usr/bin/env python3
"""Run from a checkout with nothing but Python: `run.py draft`, `run.py test`.

The first run installs the project into .venv beside this file. `test` runs the linters and the
tests; anything else goes to the `adjudicator` command.
"""

import os
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent
ENVIRONMENT = ROOT / ".venv"
PROGRAMS = ENVIRONMENT / ("Scripts" if os.name == "nt" else "bin")
CHECKS = (["ruff", "check"], ["ruff", "format", "--check"], ["mypy"])


def install(extras: str) -> None:
    stamp = ENVIRONMENT / f"installed{extras}"
    wanted = (ROOT / "pyproject.toml").read_bytes()
    if stamp.exists() and stamp.read_bytes() == wanted:
        return
    if sys.version_info < (3, 11):  # noqa: UP036 - this file is run before anything is installed
        sys.exit(f"This is Python {sys.version.split()[0]}. Run it with Python 3.11 or later.")
    print("Installing into .venv; this happens once.", file=sys.stderr)
    venv.create(ENVIRONMENT, with_pip=True)
    # An older release with a wheel for this Python is better than one that needs a compiler.
    pip = ["-m", "pip", "install", "--quiet", "--disable-pip-version-check", "--prefer-binary"]
    pip.append("--editable")
    if subprocess.call([PROGRAMS / "python", *pip, f"{ROOT}{extras}"], stdout=sys.stderr):
        sys.exit("The installation failed; pip's message is above.")
    stamp.write_bytes(wanted)


def main(arguments: list[str]) -> int:
    if arguments[:1] != ["test"]:
        install("")
        return subprocess.call([PROGRAMS / "adjudicator", *arguments])
    install("[dev]")
    for program, *options in (*CHECKS, ["pytest", "-nauto", "--dist=worksteal", *arguments[1:]]):
        if status := subprocess.call([PROGRAMS / program, *options], cwd=ROOT):
            return status
    return 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
