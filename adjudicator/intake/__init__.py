"""From the config and the boards into the log."""
