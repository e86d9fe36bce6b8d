"""Games and their states, what each seat sees of them, and records. Seats here count from 1."""
