"""The texts of a project: importing, listing, searching and editing them."""
