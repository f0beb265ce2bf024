"""Finding names, numbers and cues in the GM's own words."""
