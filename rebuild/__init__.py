"""Rebuilds the tables and weights that the package ships. It is no part of the wheel."""
