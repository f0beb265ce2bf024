"""Names that have been declined. The draft's cache keeps them: the dictionary is slow to load."""

# By the case and the name, with a space between. None where the name has no sure form.
KNOWN: dict[str, str | None] = {}
