"""The main window, and the presenters that wire widgets to operations."""
