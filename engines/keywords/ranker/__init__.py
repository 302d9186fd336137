"""The learned ranker: boosted trees over the phrases of a document, trained on a house's own keywords."""
