"""Bloodsquad: demons fight with coloured cards, in real time."""
