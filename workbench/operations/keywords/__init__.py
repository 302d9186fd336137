"""The editor's operations: suggesting, deciding, the tagset and training."""
