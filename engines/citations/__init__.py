"""Places in a text, references to it, and citations in the styles that scholars use."""
