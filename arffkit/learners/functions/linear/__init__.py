"""LinearRegression, whose least squares M5P uses too."""
