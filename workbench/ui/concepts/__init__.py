"""The Concepts workspace: Browse, Find and Compare."""
