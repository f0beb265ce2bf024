"""One adapter per board engine and format, in the order in which they are tried."""

from parsers.board import Board
from parsers.boards.dm import DmJson
from parsers.boards.forum import Forum
from parsers.boards.instant import Instant0chan
from parsers.boards.jschan import JschanHtml, JschanJson
from parsers.boards.lynxchan import LynxchanJson
from parsers.boards.makaba import Arhivach, MakabaHtml, MakabaJson, WakabaHtml
from parsers.boards.phpbb import PhpBB
from parsers.boards.transcript import Transcript
from parsers.boards.vbulletin import VBulletin3, VBulletin4, VBulletin5
from parsers.boards.vichan import VichanHtml, VichanJson
from parsers.boards.xenforo import XenForo1, XenForo2
from parsers.boards.yotsuba import YotsubaHtml, YotsubaJson

_ALL = (
    *(Transcript(), MakabaJson(), VichanJson(), JschanJson(), LynxchanJson(), YotsubaJson()),
    DmJson(),
    # instant-0chan goes first of the pages: its players can smuggle in other engines' tags.
    *(Instant0chan(), Arhivach(), MakabaHtml(), WakabaHtml()),
    *(VichanHtml(), JschanHtml(), YotsubaHtml()),
    # The GM's own selectors go before the engines: a game may have been stored by them.
    *(Forum(), XenForo1(), XenForo2(), PhpBB(), VBulletin3(), VBulletin4(), VBulletin5()),
)
BOARDS: dict[str, Board] = {board.name: board for board in _ALL}
