"""The clusterers of Weka's Cluster tab, and the filter that is built on them."""
