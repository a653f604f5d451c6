"""Learners whose model is a mathematical function of the inputs."""
