import pytest

from adjudicator.fetch import http
from tests.support.server import serving


@pytest.fixture
def board():
    with serving() as server:
        yield server


@pytest.fixture
def slept(monkeypatch):
    """The pauses that the product asks for, which take no time here."""
    pauses = []
    monkeypatch.setattr(http.time, "sleep", pauses.append)
    return pauses
