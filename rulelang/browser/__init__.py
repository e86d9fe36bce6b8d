"""A table in the browser for any rule file, drawn from views, moves and looks alone."""
