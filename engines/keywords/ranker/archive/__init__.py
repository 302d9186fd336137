"""What a house's tagged articles say about a new one, whichever words it uses."""
