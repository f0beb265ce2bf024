"""Bytes to text."""

import subprocess
import sys

import pytest

from parsers.decoding import decode
from tests.support.paths import ROOT

TEXT = "<p>Дрезина ушла на север. Строю насосы в Сокольниках и добываю еду, пока тихо</p>"
USUAL = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1251"]


@pytest.mark.parametrize("encoding", [*USUAL, "koi8-r"])
@pytest.mark.parametrize("head", ["", '<meta charset="utf-8">'])
def test_files_open_however_they_were_saved(encoding, head):
    assert decode((head + TEXT).encode(encoding)) == head + TEXT


@pytest.mark.parametrize("encoding", USUAL)
@pytest.mark.parametrize("word", ["", "я", "Ёж", "ТРЕД", "№1", "Моя игра/тред 1.html"])
def test_a_short_config(encoding, word):
    text = f'[game]\nthreads = ["{word}"]\n'
    assert decode(text.encode(encoding)) == text


@pytest.mark.parametrize(
    ("encoding", "word"), [("koi8-r", "еда"), ("cp866", "Орден"), ("iso-8859-1", "Grüße")]
)
def test_a_page_in_the_encoding_that_it_declares(encoding, word):
    page = f'<meta charset="{encoding}">{word}'
    assert decode(page.encode(encoding)) == page


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_a_page_cut_off_inside_a_character(encoding):
    assert decode(f"{TEXT}я".encode(encoding)[:-1]) == f"{TEXT}\ufffd"


def test_one_broken_character_spoils_no_other():
    assert decode(TEXT.encode() + b"\xd0" + TEXT.encode()) == f"{TEXT}\ufffd{TEXT}"


def test_utf8_does_not_wait_for_the_library():
    code = "import sys, parsers.decoding as d; d.decode(b'\\xd1\\x8f'); print(*sys.modules)"
    done = subprocess.run([sys.executable, "-c", code], cwd=ROOT, capture_output=True, check=True)
    assert b"charset_normalizer" not in done.stdout
