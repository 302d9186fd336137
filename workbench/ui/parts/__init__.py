"""What the presenters of all workspaces share."""
