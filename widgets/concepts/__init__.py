"""The views of the Concepts workspace."""
