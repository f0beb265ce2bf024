"""Bytes from a board to posts, and text back into that board's markup. Not public API."""
