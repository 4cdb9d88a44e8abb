"""Makes a user's own model, frequency table or vectors."""
