"""The spaCy component, and the running of a pipeline on plain texts."""
