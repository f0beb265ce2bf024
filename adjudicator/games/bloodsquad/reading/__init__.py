"""What is this game's own in reading a post."""
