"""Reads users' files into documents, and writes files safely."""
