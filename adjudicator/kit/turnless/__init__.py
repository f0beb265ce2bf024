"""The base of games with no turns."""
