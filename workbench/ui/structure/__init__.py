"""The Structure workspace: one paper, the survey, and which words become keywords."""
