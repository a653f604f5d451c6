"""RandomTree and RandomForest."""
