import sys
from importlib import import_module

import pytest

from arffkit import runtime
from arffkit.runtime.imports import without


def test_a_module_is_hidden_only_in_the_block_and_only_in_a_command(monkeypatch):
    monkeypatch.delitem(sys.modules, "colorsys", raising=False)
    monkeypatch.setattr(runtime, "own_process", True)
    with without("colorsys"), pytest.raises(ImportError):
        import_module("colorsys")
    monkeypatch.setattr(runtime, "own_process", False)
    with without("colorsys"):
        assert import_module("colorsys").rgb_to_hsv(0, 0, 0) == (0, 0, 0)
