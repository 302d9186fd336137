"""The views of the Contours workspace."""
