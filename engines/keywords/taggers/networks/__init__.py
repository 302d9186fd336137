"""The networks and their training, over words as numbers. Import these modules inside functions: they load torch."""
