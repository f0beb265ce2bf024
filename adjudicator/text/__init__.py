"""Phrases, their catalogues, and drawing."""
