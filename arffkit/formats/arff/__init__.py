"""ARFF: one tokenizer holds the grammar, and bulk paths do the same work faster on large files."""
