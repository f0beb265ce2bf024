"""Ravnica: devices, the court, guild wars, card duels and spells, each a chapter of its own."""
