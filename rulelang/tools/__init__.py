"""Help an author to trust a rule file: run its scenarios, and hunt for faults."""
