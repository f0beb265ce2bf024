"""The GM's own statements."""
