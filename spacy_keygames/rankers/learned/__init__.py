"""The default ranker: a pretrained confidence, then a game between overlapping phrases."""
