"""What the kernels are built from: vectors, loops, matrix products and atomic counters."""
