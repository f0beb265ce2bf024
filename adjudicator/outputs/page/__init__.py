"""The players' page: one file that loads nothing and holds no secret."""
