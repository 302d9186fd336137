"""The views around the workspaces."""
