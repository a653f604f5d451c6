"""All that exists only to agree with Weka to the last digit."""
