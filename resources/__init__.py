"""Files that ship with Lectern."""
