"""The config file, and the games that it can name."""
