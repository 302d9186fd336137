"""The presenters of the Words workspace."""
