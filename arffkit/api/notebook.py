"""Showing a result in a notebook."""


class ShownAsText:
    """Shows in a notebook as it prints."""

    def _repr_html_(self) -> str:
        from html import escape

        # MathJax would otherwise read a label between dollar signs as a formula.
        return f'<pre class="tex2jax_ignore mathjax_ignore" style="white-space: pre">{escape(str(self))}</pre>'
