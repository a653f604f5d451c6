"""SMO and SMOreg, the support vector machines that Weka ships with, and their kernels."""
