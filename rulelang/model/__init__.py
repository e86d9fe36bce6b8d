"""The checked game as plain typed data. It knows nothing of text, and runs nothing."""
