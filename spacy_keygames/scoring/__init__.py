"""Labelled texts, and how keyphrases are scored against them. Nothing here reads a file."""
