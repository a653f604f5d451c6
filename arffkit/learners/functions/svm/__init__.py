"""LibSVM and LibLINEAR."""
