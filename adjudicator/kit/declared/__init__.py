"""Orders for a game that only declares its verbs and words."""
