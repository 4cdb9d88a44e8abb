"""Rebuilds the shipped tables, and trains the default extractor."""
