"""One recipe for the lexicon and the tagger of each language, from its treebanks."""
