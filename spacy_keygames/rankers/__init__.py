"""Scores candidates: a file for each method. Entry points in setup.cfg register them."""
