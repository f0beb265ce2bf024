"""One module for each use of the program: what a command does, apart from printing."""
