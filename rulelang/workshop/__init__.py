"""One page on which to change a rule, play it and judge it."""
