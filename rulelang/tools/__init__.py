"""Help an author to trust a rule file: run its scenarios, measure their coverage, hunt for faults."""
