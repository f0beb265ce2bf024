"""A URL or a saved file to its bytes. It knows no database."""
