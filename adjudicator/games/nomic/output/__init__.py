"""What the thread and the players are told."""
