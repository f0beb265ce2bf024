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
RUFF_CHECKS = (["check"], ["format", "--check"])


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


def test(options: list[str]) -> int:
    install("[dev]")
    # Many tests start the program, and with no cached bytecode each would compile all of it.
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    for check in RUFF_CHECKS:
        if status := subprocess.call([PROGRAMS / "ruff", *check], cwd=ROOT):
            return status
    # The types are checked while the tests start up and wait.
    with subprocess.Popen([PROGRAMS / "mypy"], cwd=ROOT, stdout=subprocess.PIPE) as mypy:
        options = ["-nauto", "--dist=worksteal", *options]
        status = subprocess.call([PROGRAMS / "pytest", *options], cwd=ROOT)
        sys.stdout.buffer.write(mypy.communicate()[0])
    return status or mypy.returncode


def main(arguments: list[str]) -> int:
    if arguments[:1] == ["test"]:
        return test(arguments[1:])
    install("")
    return subprocess.call([PROGRAMS / "adjudicator", *arguments])


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
