"""The document model, language analysis, embeddings and device choice."""
