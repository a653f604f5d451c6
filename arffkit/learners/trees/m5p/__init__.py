"""M5P, the model tree."""
