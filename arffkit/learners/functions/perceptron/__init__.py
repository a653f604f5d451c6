"""MultilayerPerceptron, a neural network that is trained by back-propagation."""
