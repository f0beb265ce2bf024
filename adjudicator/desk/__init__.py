"""The GM's desk: one page on loopback, for any game. Its routes are internal."""
