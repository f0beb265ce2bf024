"""The learned reader: from a whole post to the plain wordings that it most likely means."""
