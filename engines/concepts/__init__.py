"""Finding the passages where a concept is present."""
