"""What the trees for a numeric class share."""
