"""Metro: factions in the Moscow underground."""
