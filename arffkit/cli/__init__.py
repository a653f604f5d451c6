"""The command line: one thin module per command, each importing heavy libraries only when it runs."""
