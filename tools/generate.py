"""Writes the files that are derived from the code: `python -m tools.generate`, or `make generated`."""

import re
from pathlib import Path

from tools import api_reference, clusterer_source, estimator_source, option_tables, transformer_source

ROOT = Path(__file__).parents[1]
_SECTION = re.compile(r"(<!-- generated: (.+?) -->\n).*?(<!-- end -->)", re.DOTALL)


def generated_files():
    """Each file's path, and the text that it should hold."""
    modules = estimator_source.modules(transformer_source.filters(), clusterer_source.clusterers())
    modules |= {"clusterers.py": clusterer_source.module(), "transformers.py": transformer_source.module()}
    files = {ROOT / "arffkit/estimators" / name: text for name, text in modules.items()}
    for page in sorted((ROOT / "docs").glob("*.md")):
        text = page.read_text("utf-8")
        if _SECTION.search(text):
            files[page] = _SECTION.sub(lambda found: found[1] + option_tables.section(found[2]) + found[3], text)
    return {**files, ROOT / "docs/api.md": api_reference.page()}


if __name__ == "__main__":
    for path, text in generated_files().items():
        path.write_text(text, "utf-8", newline="\n")
