"""Where keywords stand in a paper, and which words become keywords."""
