"""Tables other than ARFF: delimited text, Excel, Parquet and libsvm."""
