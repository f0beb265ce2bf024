"""From a replayed game to what people read."""
