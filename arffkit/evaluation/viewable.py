"""How results reach their views in `reports`, which load only when asked for."""

from collections.abc import Callable
from importlib import import_module
from typing import Any


def view(name: str) -> Callable[..., Any]:
    """The function `module.function` within `arffkit.reports`."""
    module, _, function = name.rpartition(".")
    return getattr(import_module(f"arffkit.reports.{module}"), function)


class Viewable:
    """Shows in a notebook as it prints."""

    def _repr_html_(self) -> str:
        from html import escape

        # MathJax would otherwise read a label between dollar signs as a formula.
        return f'<pre class="tex2jax_ignore mathjax_ignore" style="white-space: pre">{escape(str(self))}</pre>'
