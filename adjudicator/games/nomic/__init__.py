"""Nomic: a game whose players rewrite its rules."""
