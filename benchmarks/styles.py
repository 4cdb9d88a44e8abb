"""Each style of the default extractor on the test sets of its own kind, and on the others'."""

from .common import bench, f1, percent, publish

STYLES = ("phrases", "keywords", "tags")
# The corpus, how it is shown, who labelled it, and how many phrases are scored.
TEST_SETS = (
    ("inspec", "Inspec", "indexers", 10),
    ("semeval", "SemEval", "authors and readers", 10),
    ("krapivin", "Krapivin", "authors", 10),
    ("duc", "DUC", "readers", 10),
    ("general", "General texts", "a model", 10),
    ("kp20k", "KP20k", "authors", 5),
    ("papyrus", "Papyrus, English", "authors", 5),
    ("coffee", "Stack Exchange, coffee", "askers", 5),
)


def main() -> None:
    rows = []
    for corpus, name, labellers, k in TEST_SETS:
        on = bench(corpus)
        scores = [f1(on, "keyphrases", k, style=style) for style in STYLES]
        rows.append([name, labellers, f"F1@{k}", *(percent(score, 1) for score in scores)])
    columns = [f"`{style}`" for style in STYLES]
    publish("styles", ["test set", "labelled by", "metric", *columns], rows)


if __name__ == "__main__":
    main()
