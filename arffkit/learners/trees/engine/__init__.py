"""What the tree learners share: ranked columns, splitting rows, scoring cuts, and the tree itself."""
