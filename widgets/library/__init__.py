"""The views of the Library."""
