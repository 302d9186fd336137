"""The application: project file, operations, jobs, window and command line."""
