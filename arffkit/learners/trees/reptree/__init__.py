"""REPTree, a quick tree with reduced-error pruning, for a nominal or numeric class."""
