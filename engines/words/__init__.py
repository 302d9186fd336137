"""Concordances, frequencies, collocations and keyness, over the index of a corpus."""
