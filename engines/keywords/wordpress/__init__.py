"""A WordPress site: talking to it, reading its posts, and working out which of their tags have to change."""
