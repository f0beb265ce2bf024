"""The GM's own words, put into the plain wordings of rulings."""
