"""Training and testing one classifier: the data, the test modes and the predictions."""
