"""A house's tags: reading lists of them, their spellings and counts, and likely duplicates."""
