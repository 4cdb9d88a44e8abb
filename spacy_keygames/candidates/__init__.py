"""Finds the phrases that might be keyphrases."""
