"""Scores, and plots of how the outputs meet the standards."""
