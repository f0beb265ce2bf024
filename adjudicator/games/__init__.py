"""The games that ship with the product, one package each."""
