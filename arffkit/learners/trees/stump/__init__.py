"""DecisionStump."""
