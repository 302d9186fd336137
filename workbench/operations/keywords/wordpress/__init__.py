"""A project and its WordPress site: connecting, pulling, sending, and taking a send back."""
