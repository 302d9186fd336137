"""The Contours workspace: a presenter for each of its pages."""
