"""Reading role-played deeds."""
