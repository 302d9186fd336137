"""Plots, and saving them for print."""
