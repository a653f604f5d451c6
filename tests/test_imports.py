"""The packages form layers, and no modules import each other, not even inside functions or for annotations."""

import ast
from graphlib import TopologicalSorter
from pathlib import Path

ROOT = Path(__file__).parents[1]
#: A package may import only from those before it. The plain modules in arffkit/ come first.
LAYERS = """
    runtime arithmetic dataset formats schemes saving scoring filters learners selection clusterers associations
    evaluation experiments boundaries reports api replays estimators explorer cli
"""


def imports():
    """For each module, the modules of arffkit that it imports."""
    paths = {".".join(path.relative_to(ROOT).with_suffix("").parts): path for path in ROOT.glob("arffkit/**/*.py")}
    graph = {}
    for module, path in paths.items():
        names = set()
        for node in ast.walk(ast.parse(path.read_text("utf-8"))):
            if isinstance(node, ast.Import):
                names |= {alias.name for alias in node.names}
            elif isinstance(node, ast.ImportFrom):
                names |= {node.module, *(f"{node.module}.{alias.name}" for alias in node.names)}
        graph[module] = names & paths.keys()
    return graph


def layer(module):
    package = module.split(".")[1]
    return LAYERS.split().index(package) if module.count(".") > 1 else -1


def test_there_are_no_cycles():
    graph = imports()
    assert set(TopologicalSorter(graph).static_order()) == graph.keys()


def test_imports_point_one_way():
    downwards = {(module, name) for module, names in imports().items() for name in names if layer(name) > layer(module)}
    assert downwards == set()
