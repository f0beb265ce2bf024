"""The desk's routes, by what the GM is doing. Each module has an `add_to`."""
