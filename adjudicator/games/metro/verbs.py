"""Every verb of `orders/` by its name, the likelier first."""

from adjudicator.games.metro.orders.order import MetroOrder
from adjudicator.kit.orders import verbs_in
from adjudicator.text import resources

_FOUND = verbs_in("adjudicator.games.metro.orders", MetroOrder)
_RANKED = resources.table("adjudicator.games.metro", "verbs.toml")["likeliest"]
ORDERS = {verb: _FOUND[verb] for verb in _RANKED} | _FOUND
