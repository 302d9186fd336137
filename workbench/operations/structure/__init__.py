"""The journal editor's operations: where keywords stand in papers."""
