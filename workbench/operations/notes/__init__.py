"""Quotations and notes: keeping them, citing them and exporting them."""
