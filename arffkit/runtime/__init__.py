"""How work runs: compiled kernels, threads and progress."""

#: Set by the command line. A library must not take the liberties that a process of its own may.
own_process = False
