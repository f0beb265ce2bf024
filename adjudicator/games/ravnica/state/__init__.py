"""The position, and how it is loaded and saved."""
