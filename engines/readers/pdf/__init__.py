"""PDF: from glyphs on pages to blocks in reading order."""
