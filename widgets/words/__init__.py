"""The views of the Words workspace."""
