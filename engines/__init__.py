"""Computation over plain data: no Qt, no database.

The window imports these modules for their types and tables, so spaCy, torch, gensim and their like are imported
inside the functions that use them.
"""
