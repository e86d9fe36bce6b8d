"""Trees to checked rules. Afterwards every name is resolved and every value has a type."""
