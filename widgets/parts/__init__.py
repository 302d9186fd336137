"""What the views of all workspaces are built from."""
