"""What every neural model shares: batches, precision, and surviving a device that fails.

With the networks that use it, this needs only torch, transformers, a tokenizer and numpy: it runs on a bare GPU server.
"""
