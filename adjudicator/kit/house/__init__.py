"""House rules: a small language for what the GM and the players invent. See docs/house-rules.md."""
