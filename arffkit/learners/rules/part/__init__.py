"""PART, a decision list made from partial C4.5 trees."""
