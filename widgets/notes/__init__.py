"""The views of the Notes workspace."""
