"""What a user can do in the Words workspace."""
