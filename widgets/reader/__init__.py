"""The reader that all workspaces share."""
