"""Running a saved Explorer output again, and comparing its figures."""
