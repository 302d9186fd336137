"""The Concepts workspace: one presenter for the search, and one for each page and dialog."""
