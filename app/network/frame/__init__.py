"""One frame of the network: working out what it shows, and painting it."""
