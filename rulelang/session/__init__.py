"""A game among people and bots. Front ends draw and ask; all that they act on is decided here."""
