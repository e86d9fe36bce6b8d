"""A game on paper: one page that draws itself with the table's own modules, and prints exactly."""
