"""Follow every secret through the rules, erring on the side of calling a value secret."""
