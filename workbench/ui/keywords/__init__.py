"""The Keywords workspace: one presenter for the review of a document, and one for each other page."""
