"""The project file: its schema, and one module for each kind of record."""
