"""The record, its replay, verdicts and rulings. It knows no game."""
