"""The plot of loss or error against cycle."""
