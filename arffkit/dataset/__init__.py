"""Tables in memory: Dataset and Attribute, their statistics, and matching two headers."""
