"""One module per verb. Where a word may mean several verbs, the earlier here is the likelier."""

from adjudicator.games.metro.orders.annex import Annex
from adjudicator.games.metro.orders.attack import Attack
from adjudicator.games.metro.orders.build import Build
from adjudicator.games.metro.orders.by_hand import ByHand
from adjudicator.games.metro.orders.capital import MoveCapital
from adjudicator.games.metro.orders.choose import Choose
from adjudicator.games.metro.orders.defend import Defend
from adjudicator.games.metro.orders.demolish import Demolish
from adjudicator.games.metro.orders.explore import Explore
from adjudicator.games.metro.orders.gather import Gather
from adjudicator.games.metro.orders.mobilise import Arm, Mobilise
from adjudicator.games.metro.orders.order import Order
from adjudicator.games.metro.orders.passing import Pass
from adjudicator.games.metro.orders.stalk import Stalk
from adjudicator.games.metro.orders.tactic import Tactic
from adjudicator.games.metro.orders.war import DeclareWar

_ALL: tuple[type[Order], ...] = (
    *(Gather, Build, Demolish, Stalk, Choose, Tactic),
    *(Annex, Attack, Explore, Defend, Mobilise, Arm),
    *(DeclareWar, MoveCapital, Pass, ByHand),
)
ORDERS = {order.verb: order for order in _ALL}
