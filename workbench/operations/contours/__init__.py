"""The linguist's operations: measuring, comparing and classifying texts."""
