"""JRip, which is Cohen's RIPPER."""
