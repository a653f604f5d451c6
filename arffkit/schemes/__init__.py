"""What everything configurable shares: options, Weka's grammar, the registry, and the form of a fitted result."""
