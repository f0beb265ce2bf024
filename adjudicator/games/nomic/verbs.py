"""Every verb of `orders/` by its name."""

from adjudicator.games.nomic.orders.order import NomicOrder
from adjudicator.kit.orders import verbs_in

ORDERS = verbs_in("adjudicator.games.nomic.orders", NomicOrder)
