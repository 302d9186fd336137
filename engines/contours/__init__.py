"""Complexity measures along a text."""
