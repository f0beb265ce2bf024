"""From a post's words to orders."""
