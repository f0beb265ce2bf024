"""Trains and measures the learned reader. It does not ship."""
