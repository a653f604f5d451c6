"""J48, which is C4.5 release 8."""
