"""One module for each optimiser. Each is compiled when a run first uses it."""
