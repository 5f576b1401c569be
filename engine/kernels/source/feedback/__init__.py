"""Layers that feed back. These kernels are by sample, and compiled only for networks that do.

A sequence that is longer than the window is cut into pieces. A bundle of pieces goes through the
network together, longest first. A block holds the first step of each, then the second step of
those that have one, and so on: so every step is some whole rows, and nothing is padded.
"""
