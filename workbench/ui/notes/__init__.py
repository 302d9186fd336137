"""The Notes workspace."""
