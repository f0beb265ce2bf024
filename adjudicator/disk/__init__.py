"""Reading and writing the GM's files."""
