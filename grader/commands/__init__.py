"""One module per command. Heavy imports stay inside the functions, so `--help` is quick."""
