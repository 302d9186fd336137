"""What a user can do, free of Qt. The window and the command line both call these."""
