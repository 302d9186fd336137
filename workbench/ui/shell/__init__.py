"""The main window, and what it holds besides the workspaces."""
