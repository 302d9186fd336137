"""The views of the Keywords workspace."""
