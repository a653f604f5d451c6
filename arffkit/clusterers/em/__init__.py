"""EM, which fits a mixture by expectation and maximisation."""
