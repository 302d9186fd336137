"""What databases, archives and blogs export: many documents in a layout of their own."""
