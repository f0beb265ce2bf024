"""One adapter per board engine."""

from parsers.board import Board
from parsers.boards.instant import Instant0chan
from parsers.boards.makaba import MakabaJson
from parsers.boards.transcript import Transcript

BOARDS: dict[str, Board] = {
    board.name: board for board in (Transcript(), MakabaJson(), Instant0chan())
}
