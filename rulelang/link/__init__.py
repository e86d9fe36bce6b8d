"""Files to one set of declarations: variants applied, libraries loaded and tables edited."""
