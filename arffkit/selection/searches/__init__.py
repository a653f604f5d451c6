"""The searches, which use the merits to rank attributes or to find a subset."""
