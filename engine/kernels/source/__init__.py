"""The kernels' source. It is imported once for each variant, under that variant's name."""
