"""The views of the Structure workspace."""
