"""Keyword suggestion."""
