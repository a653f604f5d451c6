"""HierarchicalClusterer."""
