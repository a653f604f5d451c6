"""The local web page: the Weka Explorer's workflow, as a thin view over the library."""
