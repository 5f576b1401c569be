"""Axes and plots that several views draw with."""
