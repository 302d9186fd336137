"""Tests of differences and trends, with their effect sizes, on plain arrays."""
