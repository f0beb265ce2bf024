"""The verbs. Each is a class in any module here."""
