"""The loss landscape, with the paths of runs on it."""
