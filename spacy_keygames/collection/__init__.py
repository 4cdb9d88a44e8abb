"""What a whole collection of documents is about."""
