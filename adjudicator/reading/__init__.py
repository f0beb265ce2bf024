"""Free prose to typed meaning: tokens, then terms, then clauses, then a verb's frame."""
