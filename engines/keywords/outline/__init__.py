"""Which words of a paper's title and headings become keywords: their features, and the classifier that weighs them."""
