"""The figures in the two papers, in percent."""

# KeyGames, Table 5: P, R and F1 at 10 with pke+ candidates on Inspec, SemEval and DUC.
TABLE_5 = {
    "singlerank": ((40.31, 36.41, 38.26), (6.8, 4.71, 5.57), (22.48, 27.47, 24.73)),
    "topicrank": ((41.02, 34.69, 37.59), (16.1, 11.16, 13.18), (19.31, 23.6, 21.24)),
    "positionrank": ((40.56, 36.61, 38.48), (10.6, 7.35, 8.68), (23.33, 28.52, 25.67)),
    "multipartiterank": ((41.15, 37.2, 39.07), (18.2, 12.61, 14.9), (22.21, 27.19, 24.45)),
    "embedrank": ((41.44, 37.43, 39.33), (6.2, 4.29, 5.08), (22.71, 27.71, 24.96)),
    "yake": ((36.7, 32.8, 34.63), (0.6, 0.4, 0.5), (3.95, 4.84, 4.35)),
    "keygames": ((43.38, 38.79, 40.48), (17.57, 12.13, 14.35), (25.71, 31.43, 28.28)),
    "keygames_plus": ((43.15, 38.73, 40.87), (17.17, 11.85, 14.02), (23.89, 29.21, 26.28)),
}
KEYGAMES_CORPORA = ("inspec", "semeval", "duc")
# KeyGames, Table 6: over-generation on the same three.
TABLE_6 = {
    "gold": (29.59, 46.99, 22.71),
    "keygames": (35.49, 63.4, 30.68),
    "keygames_plus": (26.12, 53.5, 20.92),
}
# SGRank, Tables 2, 4 and 6: F1 at 5, 10 and 15.
SGRANK_TABLES = {
    "semeval": {
        "sgrank": (20.25, 26.07, 27.2),
        "kpminer": (19.01, 24.06, 25.54),
        "textrank": (1.25, 2.46, 3.47),
    },
    "inspec": {
        "sgrank": (29.16, 33.95, 33.66),
        "kpminer": (18.45, 15.89, 12.73),
        "textrank": (25.53, 30.6, 29.7),
    },
    "krapivin": {
        "sgrank": (21.2, 21.6, 19.4),
        "kpminer": (18.43, 18.65, 17.4),
        "textrank": (1.02, 1.61, 2.1),
    },
}
# SGRank, Table 7: F1 at 10 on Inspec and SemEval.
TABLE_7 = {
    "sgrank": (33.95, 26.4),
    "textrank": (12.7, 5.6),
    "singlerank": (35.2, 3.7),
    "topicrank": (27.9, 12.1),
}
# SGRank, Table 8: F1 at 15 on SemEval, Inspec and Krapivin.
TABLE_8 = {
    "the whole method": (27.2, 33.6, 19.4),
    "subsumption in the top 15": (24.7, 32, 16.4),
    "KX-FBK's position factor": (25.4, 30.4, 16.4),
    "KP-Miner's position factor": (24.2, 33.6, 19.9),
    "KP-Miner's compound boost": (26.3, 31.9, 18.9),
    "edges of 1 within 100 words": (26.6, 33.5, 18.9),
    "TopicRank's edges": (26.8, 31.9, 18.9),
    "no part-of-speech filter": (26.2, 25.4, 18.9),
    "no graph": (26.9, 32.2, 18.5),
}


def f1_at_10(method: str, corpus: str) -> float | None:
    if method in TABLE_5 and corpus in KEYGAMES_CORPORA:
        return TABLE_5[method][KEYGAMES_CORPORA.index(corpus)][2]
    figures = SGRANK_TABLES.get(corpus, {}).get(method)
    return figures[1] if figures else None
