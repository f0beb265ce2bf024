class CannotRunError(Exception):
    """The command cannot go on. The message gives the cause and the way out."""
