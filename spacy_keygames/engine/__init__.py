"""The path from texts to keyphrases, and the user's say in it."""
