"""A referee for play-by-post games. The public surface is named in docs/architecture.md."""

__version__ = "0.1.0"
