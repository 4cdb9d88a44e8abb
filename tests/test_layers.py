import ast
from graphlib import TopologicalSorter
from pathlib import Path

import spacy_keygames

PACKAGE = Path(spacy_keygames.__file__).parent
ON_TOP = {"cli", "training", "evaluation", "display", "files", "corpus", "sentences"}


def imports():
    """For each top-level module or subpackage, those that it imports as it loads."""
    graph = {}
    for path in PACKAGE.rglob("*.py"):
        parts = path.relative_to(PACKAGE).with_suffix("").parts
        for node in ast.parse(path.read_text(encoding="utf-8")).body:
            if isinstance(node, ast.ImportFrom) and node.level == len(parts):
                names = [node.module] if node.module else [alias.name for alias in node.names]
                graph.setdefault(parts[0], set()).update(name.split(".")[0] for name in names)
    return graph


def test_imports_run_one_way():
    graph = imports()
    order = list(TopologicalSorter(graph).static_order())
    assert (
        order.index("words")
        < order.index("candidates")
        < order.index("rankers")
        < order.index("factories")
    )
    assert {name for name, needs in graph.items() if needs & ON_TOP} <= ON_TOP | {
        "__init__",
        "__main__",
    }
