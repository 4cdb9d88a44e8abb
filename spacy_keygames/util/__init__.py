"""Small tools that know nothing of keyphrases."""
