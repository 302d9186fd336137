"""The presenters of the Library."""
