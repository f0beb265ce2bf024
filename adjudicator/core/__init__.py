"""Posts, orders, verdicts and replay. Knows no game and does no I/O."""
