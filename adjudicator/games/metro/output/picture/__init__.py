"""The map that goes with a turn post."""
