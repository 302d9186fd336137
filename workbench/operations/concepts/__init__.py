"""The philosopher's operations: finding, judging and exporting passages."""
