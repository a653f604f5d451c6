"""Views of results, as text, JSON, tables and pictures."""
