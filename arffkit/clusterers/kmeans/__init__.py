"""SimpleKMeans."""
