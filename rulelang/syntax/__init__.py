"""Text to tree. Afterwards every line is a node with a span, or has been reported."""
